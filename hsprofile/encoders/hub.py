"""Find a Hugging Face encoder's files, and identify them."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from hsprofile.errors import ModelError, require

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BERT = "google-bert/bert-base-uncased"
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
REVISIONS = {
    MINILM: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    BERT: "86b5e0934494bd15c9632b12f734a8a67f723594",
    MULTILINGUAL_BERT: "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
}
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_SETTINGS = ("config.json", "*token*.json", "vocab.*", "merges.txt", "*.model")
_POOLING = ("modules.json", "sentence_*_config.json", "config_sentence_transformers.json", "*Pooling/config.json")


def locate(name: str, revision: str | None, *, pooling: bool = False) -> Path:
    """The folder `name`, or the hub's copy of it, downloaded only if it is not on disk.

    With `pooling`, the copy includes the settings of a sentence-transformers model.
    """
    if Path(name).is_dir():
        return Path(name)
    download = require("huggingface_hub", extra="deep").snapshot_download
    failure = "it has no weights"
    for offline in (True, False):
        for weights in _WEIGHTS:
            files = [weights, *_SETTINGS, *(_POOLING if pooling else ())]
            try:
                folder = Path(download(name, revision=revision, allow_patterns=files, local_files_only=offline))
            except Exception as error:  # the hub raises its own errors and those of its HTTP client
                failure = str(error).partition("\n")[0]
                break
            if any(folder.glob(weights)):
                return folder
    raise ModelError(f"the encoder {name} is not a folder and could not be fetched from Hugging Face: {failure}")


def checksum(folder: Path, *, legacy: bool = False) -> str:
    """SHA-256 over every file that shapes the vectors; a `legacy` one covers only weights, config and vocabulary."""
    weights = _matching(folder, _WEIGHTS[:1]) or _matching(folder, _WEIGHTS[1:])
    # Without one, transformers makes an empty tokenizer, to which every word is unknown.
    vocabulary = _matching(folder, ["tokenizer.json"]) or _matching(folder, ["vocab.*", "*.model"])
    if not (weights and vocabulary and (folder / "config.json").is_file()):
        raise ModelError(f"{folder} is not a whole encoder: it needs config.json, model.safetensors and tokenizer.json")
    settings = [folder / "config.json", *vocabulary] if legacy else _matching(folder, [*_SETTINGS, *_POOLING])
    digest = hashlib.sha256()
    for path in [*weights, *settings]:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _matching(folder: Path, patterns: Iterable[str]) -> list[Path]:
    return sorted({path for pattern in patterns for path in folder.glob(pattern)})
