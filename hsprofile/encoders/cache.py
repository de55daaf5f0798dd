"""Encodings kept in memory, and on disk under the encoder's fingerprint and the text, so that none can be stale."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from hsprofile.errors import HsprofileError


class Recent:
    """Vectors by text, forgotten all at once when there are more than `size`."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._vectors: dict[str, np.ndarray] = {}

    def lookup(self, texts: Sequence[str], encode: Callable[[list[str]], Iterable[np.ndarray]]) -> list[np.ndarray]:
        if len(self._vectors) > self._size:
            self._vectors = {}  # not cleared in place: another thread may be reading it
        vectors = self._vectors
        if new := [text for text in dict.fromkeys(texts) if text not in vectors]:
            vectors.update(zip(new, encode(new), strict=True))
        return [vectors[text] for text in texts]


def digest(*parts: bytes) -> str:
    """A fingerprint of some content."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def cached(
    folder: Path | None, fingerprint: str, texts: Sequence[str], encode: Callable[[Sequence[str]], list[bytes]]
) -> list[bytes]:
    """`encode(texts)`, computed only for the texts that the cache lacks. What is computed is committed at once."""
    if folder is None:
        return encode(texts)
    keys = [hashlib.sha256(f"{fingerprint}\0{text}".encode(errors="surrogatepass")).digest() for text in texts]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / "encodings.sqlite", timeout=600)) as db, db:
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("CREATE TABLE IF NOT EXISTS encodings (key BLOB PRIMARY KEY, value BLOB)")
            select = "SELECT key, value FROM encodings WHERE key = ?"
            found = dict(row for key in keys for row in db.execute(select, (key,)))
            if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in found}:
                fresh = dict(zip(missing, encode(list(missing.values())), strict=True))
                db.executemany("INSERT OR REPLACE INTO encodings VALUES (?, ?)", fresh.items())
                found |= fresh
    except sqlite3.Error as error:
        raise HsprofileError(f"the cache in {folder} cannot be used ({error}): free some space or delete it") from error
    return [found[key] for key in keys]
