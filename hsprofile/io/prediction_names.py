"""File names for predictions that Linux, macOS and Windows all keep apart. The evaluator reads only what is inside."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from hsprofile import limits

_MARK_LENGTH, _KEPT_LENGTH = 16, 40
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_UNPORTABLE = re.compile(
    rf"""^\.                                                  # hidden
    | [<>:"/\\|?*]                                            # refused by Windows
    | ^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])\ *(\.|$)  # its devices, with any suffix
    | ~[0-9a-f]{{{_MARK_LENGTH}}}$                            # could be another id's marked name
    """,
    re.VERBOSE | re.IGNORECASE,
)


def id_fault(author: str) -> str | None:
    """Why no prediction can be written for this id, if none can."""
    if not author or _NOT_IN_XML.search(author):
        return "its id is empty or has a control character, which a prediction cannot. `hsprofile score` takes any id"
    return None


class PredictionNames:
    """`<id>.xml` where that is safe among these authors, and otherwise the id's plain part with a mark made from it.

    >>> names = PredictionNames(["Ana", "ana", "Bea", "a:b"])
    >>> names.of("Bea"), names.of("Ana"), names.of("a:b")
    ('Bea.xml', 'Ana~dea210f058b407db.xml', 'a_b~6783a31eabf68ccc.xml')
    """

    def __init__(self, ids: Iterable[str]) -> None:
        spellings = Counter(map(_folded, set(ids)))
        self._clashes = {folded for folded, count in spellings.items() if count > 1}

    def of(self, author: str) -> str:
        """The file name for an id that has no fault."""
        encoded = author.encode()
        clashes = _folded(author) in self._clashes
        if not (clashes or _UNPORTABLE.search(author) or len(encoded) > limits.MAX_ID_BYTES):
            return f"{author}.xml"
        plain = re.sub(r"[^A-Za-z0-9-]", "_", author[:_KEPT_LENGTH])
        mark = hashlib.sha256(encoded).hexdigest()[:_MARK_LENGTH]
        return f"{plain}~{mark}.xml"


def _folded(author: str) -> str:
    """macOS ignores letter case and how accents are encoded; Windows compares capitals, so ı is i."""
    return unicodedata.normalize("NFD", author).upper().casefold()
