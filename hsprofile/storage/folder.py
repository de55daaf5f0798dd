"""A saved folder: named files, a card, and a JSON manifest that says what the folder holds and has every checksum."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from hsprofile import atomic
from hsprofile.errors import ModelError

FORMAT = 2
MANIFEST = "manifest.json"
CARD = "README.md"


def contents(path: Path) -> str | None:
    """What the folder says that it holds, such as "model"; None if it is not one of hsprofile's."""
    try:
        return str(json.loads((path / MANIFEST).read_bytes())["hsprofile"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def check_replaceable(path: Path, holds: str) -> None:
    """Refuse a path that cannot be written, or where something else is kept."""
    atomic.check_replaceable(path, lambda found: contents(found) == holds, f"a folder of hsprofile's {holds}")


def write(path: Path, holds: str, *, header: Mapping[str, Any], files: Mapping[str, bytes], card: str) -> Path | None:
    """Write the folder whole or not at all. Returns where the folder that was there has gone."""
    check_replaceable(path, holds)
    checksums = {name: sha256(data) for name, data in files.items()}
    manifest = {"hsprofile": holds, "format": FORMAT, **header, "checksums": checksums}
    manifest_text = json.dumps(manifest | {"checksum": _checksum(manifest)}, indent=1) + "\n"
    everything = {**files, MANIFEST: manifest_text.encode(), CARD: card.encode()}

    def fill(new: Path) -> None:
        for name, data in everything.items():
            (new / name).write_bytes(data)

    return atomic.write_folder(path, fill)


@dataclass(frozen=True)
class Folder:
    """A saved folder whose manifest has been checked. Its files are read on demand."""

    path: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, path: Path, holds: str) -> Self:
        """Raises ModelError if the folder holds something else, is damaged, or is from a later release."""
        if not (path / MANIFEST).is_file():
            raise ModelError(f"{path} is not a folder of hsprofile's {holds}: it has no {MANIFEST}")
        with reporting_damage(path):
            manifest = json.loads((path / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT:
                raise ModelError(f"{path} has format {manifest['format']}, from a later release: upgrade hsprofile")
            if manifest.pop("checksum") != _checksum(manifest):
                raise ValueError(f"{MANIFEST} does not match its checksum")
            if manifest["hsprofile"] != holds:
                raise ModelError(f"{path} holds hsprofile's {manifest['hsprofile']}, not its {holds}")
        return cls(path, manifest)

    def read(self, name: str) -> bytes:
        """One file's bytes. Raises ModelError unless they are the bytes that were saved."""
        with reporting_damage(self.path):
            expected = self.manifest["checksums"][name]
            data = (self.path / name).read_bytes()
            if sha256(data) != expected:
                raise ValueError(f"{name} does not match its checksum")
        return data


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong in reading the folder into one ModelError that names it."""
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        raise ModelError(f"{path} is damaged ({cause}): restore it, or train it again") from error


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _checksum(manifest: Mapping[str, Any]) -> str:
    return sha256(json.dumps(manifest, sort_keys=True).encode())
