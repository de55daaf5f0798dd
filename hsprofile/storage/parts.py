"""Folders that hold one fitted part for each language: its tree in the manifest, beside its arrays and word lists."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.numpy

from hsprofile.errors import ModelError
from hsprofile.storage import folder, trees


def save(path: Path, holds: str, header: Mapping[str, Any], parts: Mapping[str, Any], card: str) -> Path | None:
    """Write one part a language. Returns where the folder that was there has gone."""
    files, languages = {}, {}
    for lang, part in parts.items():
        writer = trees.Writer()
        languages[lang] = writer.write(part)
        files[f"{lang}.safetensors"] = safetensors.numpy.save(writer.arrays)
        files[f"{lang}.terms.json"] = json.dumps(writer.terms, separators=(",", ":")).encode()
    return folder.write(path, holds, header={**header, "languages": languages}, files=files, card=card)


def load(path: Path, holds: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The manifest, and the part for each language."""
    saved = folder.Folder.open(path, holds)
    parts = {}
    try:
        with folder.reporting_damage(path):
            for lang, tree in saved.manifest["languages"].items():
                arrays = safetensors.numpy.load(saved.read(f"{lang}.safetensors"))
                terms = json.loads(saved.read(f"{lang}.terms.json"))
                parts[lang] = trees.read(tree, arrays | terms)
    except trees.UnknownPartError as error:
        raise ModelError(f"{path} holds {error}, from a later release: upgrade hsprofile") from None
    return saved.manifest, parts
