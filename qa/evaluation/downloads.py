"""The public data sets: downloaded once and checksummed, or read from `$NTCQA_DATA/<set>/`."""

import os
from pathlib import Path

import pooch

from ntc.encoder.places import cache_folder
from ntc.errors import UserError

_GITHUB = "https://raw.githubusercontent.com"
_FOLDER_URLS = {
    "cmrc2018": f"{_GITHUB}/ymcui/cmrc2018/c0eb1b6ba219847457e6af3180da722bbeb656af"
    "/squad-style-data",
    "expmrc": f"{_GITHUB}/ymcui/expmrc/9827fed6466f295252f9054c56ec7b233d46e636/data/cmrc2018",
    "drcd": f"{_GITHUB}/DRCKnowledgeTeam/DRCD/b944790de5af02c5fbb7cd9cb1473d27d169eebf",
}
CMRC_TRAIN = "cmrc2018/cmrc2018_train.json"
CMRC_TRIAL = "cmrc2018/cmrc2018_trial.json"
CMRC_DEV = "cmrc2018/cmrc2018_dev.json"
EXPMRC_DEV = "expmrc/expmrc-cmrc2018-dev.json"
DRCD_DEV = "drcd/DRCD_dev.json"
_SHA256 = {
    CMRC_TRAIN: "5497aa2f81908e31d6b0e27d99b1f90ab63a8f58fa92fffe5d17cf62eba0c212",
    CMRC_TRIAL: "f3fae95b57da8e03afb2b57467dd221417060ef4d82db13bf22fc88589f3a6f3",
    CMRC_DEV: "e9ff74231f05c230c6fa88b84441ee334d97234cbb610991cd94b82db00c7f1f",
    EXPMRC_DEV: "189f494d86ca585990873fbb1fdc4626ec7ef3a86cfab38bc38fdedacdad896b",
    DRCD_DEV: "e236df03861ba241bd7b29628cd48b3b8e339c60137e041a4358b5320ed61928",
}


def supplied(name: str) -> Path | None:
    """`name` in the user's data folder, if it is there."""
    folder = os.environ.get("NTCQA_DATA")
    return Path(folder, name) if folder and Path(folder, name).is_file() else None


def fetch(name: str) -> Path:
    if path := supplied(name):
        if pooch.file_hash(str(path)) != _SHA256[name]:
            raise UserError(f"{path} is damaged: its checksum differs. Replace or delete it.")
        return path
    folder, file = name.split("/")
    url = f"{_FOLDER_URLS[folder]}/{file}"
    remedy = f"Try again, or save {url} as $NTCQA_DATA/{name}."
    pooch.get_logger().setLevel("WARNING")
    try:
        # pooch checks the cached copy each time, and replaces a damaged one.
        return Path(
            pooch.retrieve(url, _SHA256[name], file, cache_folder() / folder, progressbar=True)
        )
    except OSError as error:
        raise UserError(f"Could not download {file} ({type(error).__name__}). {remedy}") from error
    except ValueError as error:
        raise UserError(f"The download of {file} is damaged. {remedy}") from error
