"""How a sentence-transformers model turns a text into one vector: its prompt, its length and its pooling."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from hsprofile.errors import ModelError

# From the pieces' states, and their positions counted from 1.
_MODES: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "cls": lambda states, _: states[0],
    "max": lambda states, _: states.max(0),
    "mean": lambda states, _: states.mean(0),
    "mean_sqrt_len_tokens": lambda states, _: states.sum(0) / len(states) ** 0.5,
    "weightedmean": lambda states, positions: np.average(states, axis=0, weights=positions),
    "lasttoken": lambda states, _: states[-1],
}
# Older releases of that library saved a flag for each mode, in the same order.
_FLAGS = ("cls_token", "max_tokens", "mean_tokens", "mean_sqrt_len_tokens", "weightedmean_tokens", "lasttoken")
_MODULES = {"Transformer", "Pooling", "Normalize"}
MAX_PIECES = 128  # of a post, unless the encoder has a length of its own


@dataclass(frozen=True, kw_only=True)
class Pooling:
    """The defaults serve an encoder that has no such settings."""

    modes: tuple[str, ...] = ("mean",)
    prompt: str = ""
    pools_prompt: bool = True
    lower_case: bool = False
    max_pieces: int | None = MAX_PIECES  # None is the tokenizer's own limit

    @classmethod
    def read(cls, folder: Path) -> Self:
        if not (folder / "modules.json").is_file():
            return cls()
        try:
            modules = _settings(folder / "modules.json")
            paths = {module["type"].rpartition(".")[2]: module["path"] for module in modules}
            if others := paths.keys() - _MODULES:
                raise ValueError(f"it has a {min(others)} module, which hsprofile does not run")
            pooling = json.loads((folder / paths["Pooling"] / "config.json").read_bytes())
            reading = _settings(min(folder.glob("sentence_*_config.json"), default=None))
            general = _settings(folder / "config_sentence_transformers.json")
            prompt_name = general.get("default_prompt_name")
            return cls(
                modes=_modes(pooling),
                prompt=general["prompts"][prompt_name] if prompt_name else "",
                pools_prompt=pooling.get("include_prompt", True),
                lower_case=reading.get("do_lower_case", False),
                max_pieces=reading.get("max_seq_length"),
            )
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise ModelError(f"the sentence encoder in {folder} cannot be used ({cause}): choose another") from error

    def prompted(self, text: str) -> str:
        return (self.prompt + text).lower() if self.lower_case else self.prompt + text

    def pool(self, states: np.ndarray, n_prompt_pieces: int) -> np.ndarray:
        """One text's vector, of unit length; zeros if it has no piece to pool.

        >>> Pooling(modes=("lasttoken",)).pool(np.array([[1.0, 0.0], [3.0, 4.0]]), 0).tolist()
        [0.6, 0.8]
        """
        first = 0 if self.pools_prompt else n_prompt_pieces
        if first >= len(states):
            return np.zeros(len(self.modes) * states.shape[1])
        positions = np.arange(first, len(states)) + 1
        vector = np.concatenate([_MODES[mode](states[first:], positions) for mode in self.modes])
        return np.asarray(vector / max(np.linalg.norm(vector), 1e-12))


def _settings(path: Path | None) -> Any:
    return json.loads(path.read_bytes()) if path and path.is_file() else {}


def _modes(pooling: dict[str, Any]) -> tuple[str, ...]:
    flagged = [mode for mode, flag in zip(_MODES, _FLAGS, strict=True) if pooling.get(f"pooling_mode_{flag}")]
    named = pooling.get("pooling_mode") or flagged or "mean"
    modes = (named,) if isinstance(named, str) else tuple(named)
    if unknown := set(modes) - _MODES.keys():
        raise ValueError(f"it pools by {min(unknown)}, which hsprofile does not know")
    return modes
