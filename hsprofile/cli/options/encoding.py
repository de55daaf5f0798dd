"""Where encoders run while a model is fitted, and where their work is kept."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from cyclopts import Parameter

from hsprofile.encoders import cache

Device = Annotated[
    str | None,
    Parameter(env_var="HSPROFILE_DEVICE", help="Where transformers run, such as cpu or cuda (default: a GPU, if any)."),
]


@Parameter(name="*", group="Encoders")
@dataclass(frozen=True, kw_only=True)
class Encoding:
    cache: Annotated[Path | None, Parameter(env_var="HSPROFILE_CACHE", metavar="DIR")] = None
    """Keep encodings here for later runs."""
    device: Device = None

    @contextmanager
    def caching(self, default: Path | None = None) -> Iterator[None]:
        """Encode each feed only once: into `cache`, `default`, or else a folder that lasts as long as the command."""
        if self.device:
            os.environ["HSPROFILE_DEVICE"] = self.device
        before = os.environ.get(cache.VARIABLE, "")
        with TemporaryDirectory(prefix="hsprofile-") as temporary:
            os.environ[cache.VARIABLE] = os.path.abspath(self.cache or default or temporary)
            try:
                yield
            finally:
                os.environ[cache.VARIABLE] = before
