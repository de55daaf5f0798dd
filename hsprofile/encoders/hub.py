"""Find a Hugging Face encoder's files, and identify them."""

import hashlib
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


def locate(name: str, revision: str | None) -> Path:
    """The folder `name`, or the hub's copy of it, downloaded only if it is not on disk."""
    if Path(name).is_dir():
        return Path(name)
    hub = require("huggingface_hub", extra="deep")
    failure: object = "it has no weights"
    for offline in (True, False):
        for weights in _WEIGHTS:
            try:
                files = [weights, *_SETTINGS]
                folder = Path(
                    hub.snapshot_download(name, revision=revision, allow_patterns=files, local_files_only=offline)
                )
            except Exception as error:  # the hub raises its own errors and those of its HTTP client
                failure = str(error).partition("\n")[0]
                break
            if any(folder.glob(weights)):
                return folder
    raise ModelError(f"the encoder {name} is not a folder and could not be fetched from Hugging Face: {failure}")


def checksum(folder: Path) -> str:
    """SHA-256 over the weights, the architecture and the vocabulary."""
    weights = sorted(folder.glob(_WEIGHTS[0])) or sorted(folder.glob(_WEIGHTS[1]))
    # Without one, transformers makes an empty tokenizer, to which every word is unknown.
    vocabulary = [*folder.glob("tokenizer.json")] or sorted([*folder.glob("vocab.*"), *folder.glob("*.model")])
    if not (weights and vocabulary and (folder / "config.json").is_file()):
        raise ModelError(f"{folder} is not a whole encoder: it needs config.json, model.safetensors and tokenizer.json")
    digest = hashlib.sha256()
    for path in [*weights, folder / "config.json", *vocabulary]:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
