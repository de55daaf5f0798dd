"""Plain text as the word pieces that the network reads."""

WINDOW = 80  # the most pieces that the network reads at once; nearly every tweet fits
START, PAD, END, UNKNOWN = range(4)


def runs(pieces: list[int]) -> list[list[int]]:
    """The pieces between a start and an end mark: in one run if they fit, or else in several that overlap by half."""
    last = max(0, len(pieces) - WINDOW)
    return [[START, *pieces[start : start + WINDOW], END] for start in (*range(0, last, WINDOW // 2), last)]
