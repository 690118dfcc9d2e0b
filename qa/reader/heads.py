"""The readers' output layers in torch, and the graphs built from them."""

from collections.abc import Mapping
from pathlib import Path

import torch
import transformers
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from ntc.encoder.batches import Row
from ntc.encoder.folder import HEADS_FILE, ModelFolder
from ntc.encoder.graph import Graph, plain_row
from ntc.encoder.network import Head, Network
from ntc.encoder.pretrained import load_pretrained, load_tokenizer
from ntc.encoder.tokens import Tokenizer
from ntc.errors import UserError
from qa.reader.excerpts import paired
from qa.reader.selection import split_sentences


class SpanHead(Head):
    """A start and an end logit for each token: FC(T), or with `structure` FC(T_mrc + T_ntc)."""

    structure: Tensor | None

    def __init__(self, hidden: int, structure: Tensor | None = None) -> None:
        """`structure` has the analyzer's state for every training token, after a row of zeros."""
        super().__init__()
        self.output = nn.Linear(hidden, 2)
        self.register_buffer("structure", structure, persistent=False)

    def forward(self, states: Tensor, inputs: Mapping[str, Tensor]) -> tuple[Tensor, ...]:
        if self.structure is not None:
            states = states + self.structure[inputs["structure_rows"]]
        return (self.output(states),)  # (batch, tokens, start or end)

    def loss(self, logits: tuple[Tensor, ...], inputs: Mapping[str, Tensor]) -> Tensor:
        # A target of 0, the [CLS] position, says that the window holds no answer.
        in_context = (inputs["attention_mask"] > inputs["token_type_ids"])[:, :, None]
        return functional.cross_entropy(
            logits[0].masked_fill(~in_context, -1e4), inputs["targets"][:, :2]
        )


class _StatesHead(Head):
    def __init__(self, hidden: int) -> None:
        super().__init__()

    def forward(self, states: Tensor, inputs: Mapping[str, Tensor]) -> tuple[Tensor, ...]:
        return (states,)


def _asking_row(tokenizer: Tokenizer, text: str) -> Row:
    """The last sentence of `text` is the question."""
    cut = split_sentences(text)[-1].start
    context, question = (tokenizer.tokenize(part).ids for part in (text[:cut], text[cut:]))
    return paired(context, question, tokenizer.special)


def reader_graph(path: str) -> Graph:
    return Graph.of_adapter(ModelFolder.open(Path(path)), "span", SpanHead, _asking_row)


def states_graph(analyzer: str) -> Graph:
    """The analyzer's last layer, which `add` is trained on."""
    return Graph.of_adapter(ModelFolder.open(Path(analyzer)), "states", _StatesHead, plain_row)


def addend_graph(analyzer: str, reader: str) -> Graph:
    """The analyzer's share of `add`'s logits. FC is linear, so this is its weights without bias."""
    graph = Graph.of_adapter(ModelFolder.open(Path(analyzer)), "span", SpanHead, plain_row)
    weight = load_file(Path(reader) / HEADS_FILE)["span.output.weight"]
    graph.network.heads["span"].load_state_dict(
        {"output.weight": weight, "output.bias": torch.zeros(2)}
    )
    return graph


def checkpoint_graph(name: str) -> Graph:
    """Anyone's extractive-QA checkpoint."""
    model, report = load_pretrained(
        transformers.AutoModelForQuestionAnswering,
        name,
        dtype=torch.float32,
        output_loading_info=True,
    )
    if report["missing_keys"] or not hasattr(model, "qa_outputs"):
        raise UserError(f"{name} has no trained answer layer. Give an extractive-QA checkpoint.")
    head = SpanHead(model.config.hidden_size)
    head.output = model.qa_outputs
    return Graph(
        Network(model.base_model, {"span": head}), "span", load_tokenizer(name), _asking_row
    )
