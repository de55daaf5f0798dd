"""Tables that read well on a terminal and paste into Markdown."""

from collections.abc import Iterable, Sequence


def printable(text: str) -> str:
    """Without control characters, which could drive the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def row(cells: Iterable[object], widths: Iterable[int]) -> str:
    texts = (printable(str(cell)).replace("|", r"\|").ljust(width) for cell, width in zip(cells, widths, strict=True))
    return f"| {' | '.join(texts)} |"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, *rows]
    widths = [max(3, *(len(str(cell)) for cell in column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(row(line, widths) for line in lines)
