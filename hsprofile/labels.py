"""When two labels are the same, and which one marks a spreader."""

from collections.abc import Sequence

_MEANINGS = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def meaning(label: object) -> str:
    """A label in lower case, with true and yes as 1, and false and no as 0.

    >>> meaning(True), meaning("No"), meaning(1), meaning("Bot")
    ('1', '0', '1', 'bot')
    """
    folded = str(label).lower()
    return _MEANINGS.get(folded, folded)


def default_positive(labels: Sequence[object]) -> int | None:
    """The position of label 1, if the labels are 0 and 1 in any spelling."""
    meanings = [meaning(label) for label in labels]
    return meanings.index("1") if sorted(meanings) == ["0", "1"] else None
