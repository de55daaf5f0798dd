"""Where encoders run, and where their work is kept. Neither is saved with a model."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from hsprofile.errors import require

DEVICE_VARIABLE, CACHE_VARIABLE = "HSPROFILE_DEVICE", "HSPROFILE_CACHE"


@dataclass(frozen=True, kw_only=True)
class Runtime:
    device: str | None = None  # for transformers, such as "cpu" or "cuda"; None is a GPU if there is one
    cache: Path | None = None  # a folder for encodings; with None, nothing is written

    @classmethod
    def chosen(cls, *, device: str | None = None, cache: str | Path | None = None) -> Self:
        """What the user asked for, or else what the environment says."""
        device = device or os.environ.get(DEVICE_VARIABLE)
        cache = cache or os.environ.get(CACHE_VARIABLE)
        return cls(device=device or None, cache=Path(cache).absolute() if cache else None)

    def torch_device(self) -> str:
        if self.device:
            return self.device
        return "cuda" if require("torch", extra="deep").cuda.is_available() else "cpu"
