"""Where encoders run while a model is fitted, and where their work is kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from cyclopts import Parameter

from hsprofile.encoders.runtime import CACHE_VARIABLE, DEVICE_VARIABLE, Runtime

Device = Annotated[
    str | None,
    Parameter(env_var=DEVICE_VARIABLE, help="Where transformers run, such as cpu or cuda (default: a GPU, if any)."),
]


@Parameter(name="*", group="Encoders")
@dataclass(frozen=True, kw_only=True)
class Encoding:
    cache: Annotated[Path | None, Parameter(env_var=CACHE_VARIABLE, metavar="DIR")] = None
    """Keep encodings here for later runs."""
    device: Device = None

    @contextmanager
    def caching(self, default: Path | None = None) -> Iterator[Runtime]:
        """Encode each feed only once: into `cache`, `default`, or else a folder that lasts as long as the command."""
        with TemporaryDirectory(prefix="hsprofile-") as temporary:
            yield Runtime(device=self.device, cache=Path(self.cache or default or temporary).absolute())
