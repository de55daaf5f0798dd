"""Read a Hugging Face network from its folder, and refuse one that is not whole."""

from pathlib import Path
from typing import Any

from hsprofile.errors import InputError, ModelError, option, require


def read(part: str, folder: Path, **options: object) -> Any:
    """One of transformers' Auto classes, from the folder."""
    require("torch", extra="deep")
    transformers = require("transformers", extra="deep")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, part).from_pretrained(folder, trust_remote_code=False, **options)
    except Exception as error:  # each file format's library raises errors of its own
        raise ModelError(f"the encoder in {folder} cannot be loaded ({first_line(error)}): fetch it again") from error


def read_module(folder: Path, depth: int | None, device: str) -> Any:
    """The first `depth` layers of the network, or of its encoder if it also has a decoder, as T5 does."""
    shortened = {"num_hidden_layers": depth} if depth else {}
    whole, loading = read("AutoModel", folder, dtype="float32", output_loading_info=True, **shortened)
    module = whole.get_encoder() if hasattr(whole, "decoder") and hasattr(whole, "encoder") else whole
    used = set(map(id, module.parameters()))
    # transformers fills the weights that it cannot find with random numbers. The pooler is never run.
    names = [name for name, weight in whole.named_parameters() if id(weight) in used and "pooler" not in name]
    if missing := [name for name in names if name in loading["missing_keys"]]:
        raise ModelError(
            f"the encoder in {folder} lacks {len(missing)} of the weights that its config.json calls for, "
            f"such as {missing[0]}: save it again with save_pretrained"
        )
    try:
        return module.eval().to(device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"the device {device} cannot be used ({error}): set {option('device')} to cpu") from error


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
