"""The process that builds a tuned runtime: `python -m ntc.encoder.conversion BLUEPRINT FOLDER`."""

import json
import platform
import sys
import warnings
from pathlib import Path

import torch

from ntc.encoder.blueprint import Blueprint
from ntc.encoder.quantizing import quantize
from ntc.encoder.tuned import (
    CORE,
    HAS_BF16,
    MODEL_FILE,
    SETTINGS,
    SPECIAL_IDS_FILE,
    TOKENIZER_FILE,
    USER_ERROR_STATUS,
    openvino,
)
from ntc.errors import UserError


def convert(blueprint: Blueprint, folder: Path) -> None:
    graph = blueprint.build()
    print(f"Preparing {Path(blueprint.arguments[0]).name} for this CPU (once)…", file=sys.stderr)
    if graph.takes_int8 and platform.machine() in ("x86_64", "AMD64"):
        quantize(graph.network.encoder, lambda: list(map(graph.run, graph.examples)), not HAS_BF16)
    # Two rows, since export takes a size of one for a constant.
    example = tuple(torch.from_numpy(array).repeat(2, 1) for array in graph.examples[-1].values())
    any_size = (torch.export.Dim.DYNAMIC, torch.export.Dim.DYNAMIC)
    with warnings.catch_warnings(action="ignore"):
        program = torch.export.export(graph, example, dynamic_shapes=[(any_size,) * len(example)])
        model = openvino.convert_model(program)
    for port, name in zip(model.inputs, graph.input_names, strict=True):
        port.get_tensor().set_names({name})
    folder.mkdir(parents=True)
    compiled = CORE.compile_model(model, "CPU", SETTINGS)
    (folder / MODEL_FILE).write_bytes(compiled.export_model().getbuffer())
    graph.tokenizer.backend.save(str(folder / TOKENIZER_FILE), pretty=False)
    (folder / SPECIAL_IDS_FILE).write_text(json.dumps(graph.tokenizer.special))


if __name__ == "__main__":
    try:
        convert(Blueprint(*json.loads(sys.argv[1])), Path(sys.argv[2]))
    except UserError as error:
        print(json.dumps(str(error)))
        sys.exit(USER_ERROR_STATUS)
