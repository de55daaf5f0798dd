"""Folders that hold one fitted part for each language: its tree in the manifest, beside its arrays and word lists."""

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from hsprofile.encoders.runtime import Runtime
from hsprofile.errors import ModelError
from hsprofile.storage import folder, shipped, trees

_COMMON = "common.safetensors"
# The shipped deep model holds no copy of the shipped post classifier. A model saved anywhere else is whole.
_BORROWER, _LENDER, _LENT = "deep", "hate", "classifier.safetensors"


def save(path: Path, holds: str, header: Mapping[str, Any], parts: Mapping[str, Any], card: str) -> Path | None:
    """Write one part a language. Returns where the folder that was there has gone."""
    writers = {lang: trees.Writer() for lang in parts}
    languages = {lang: writers[lang].write(part) for lang, part in parts.items()}
    uses = Counter(key for writer in writers.values() for key in writer.arrays)
    borrowed = uses.keys() & _lent_arrays() if path.resolve() == (shipped.FOLDER / _BORROWER).resolve() else set()

    files = {}
    common: dict[str, np.ndarray] = {}
    for lang, writer in writers.items():
        arrays = {key: array for key, array in writer.arrays.items() if key not in borrowed}
        common |= {key: arrays.pop(key) for key in list(arrays) if uses[key] > 1}
        files[f"{lang}.safetensors"] = safetensors.numpy.save(arrays)
        files[f"{lang}.terms.json"] = json.dumps(writer.terms, separators=(",", ":")).encode()
    if common:
        files[_COMMON] = safetensors.numpy.save(common)
    header = {**header, "languages": languages} | ({"borrowed": sorted(borrowed)} if borrowed else {})
    return folder.write(path, holds, header=header, files=files, card=card)


def load(path: Path, holds: str, runtime: Runtime = Runtime()) -> tuple[dict[str, Any], dict[str, Any]]:
    """The manifest, and the part for each language."""
    saved = folder.Folder.open(path, holds)
    common = _lent_arrays() if "borrowed" in saved.manifest else {}
    if not common.keys() >= set(saved.manifest.get("borrowed", ())):
        raise ModelError(f"{path} was built on another {_LENDER} model than the shipped one: train it again")
    parts = {}
    try:
        with folder.reporting_damage(path):
            if _COMMON in saved.manifest["checksums"]:
                common |= safetensors.numpy.load(saved.read(_COMMON))
            for lang, tree in saved.manifest["languages"].items():
                arrays = safetensors.numpy.load(saved.read(f"{lang}.safetensors"))
                terms = json.loads(saved.read(f"{lang}.terms.json"))
                parts[lang] = trees.read(tree, common | arrays | terms, runtime)
    except trees.UnknownPartError as error:
        raise ModelError(f"{path} holds {error}, from a later release: upgrade hsprofile") from None
    return saved.manifest, parts


def _lent_arrays() -> dict[str, np.ndarray]:
    """Arrays are named by their content, so a borrowed one is either the same or missing."""
    return safetensors.numpy.load(folder.Folder.open(shipped.FOLDER / _LENDER, "post classifier").read(_LENT))
