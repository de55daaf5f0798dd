"""JSON that is not one record a line: arrays, and records laid out over several lines."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.tables.kinds import SCRIPT_PREFIX

_BETWEEN_RECORDS = re.compile(rf"(?:[\s,;\[\]]+|{SCRIPT_PREFIX})*")
_decode = json.JSONDecoder().raw_decode


def record_lines(pieces: Iterator[str]) -> Iterator[str]:
    r"""Each record as one line, as it was written. Only the record being read is held in memory.

    >>> list(record_lines(iter(['[{"a":\n', '1}, {"a": 2}]'])))
    ['{"a": 1}\n', '{"a": 2}\n']
    """
    text, start = "", 0
    n_earlier_lines = n_open_arrays = 0
    n_pieces = 1  # doubles while one record stays unfinished, so that it is not parsed again too often
    while True:
        between = _BETWEEN_RECORDS.match(text, start)
        assert between is not None
        n_open_arrays += between[0].count("[") - between[0].count("]")
        start = between.end()
        try:
            _, end = _decode(text, start)
        except (ValueError, RecursionError) as error:
            line = n_earlier_lines + getattr(error, "lineno", 1)
            if len(text) - start > limits.MAX_RECORD_BYTES:
                limit = f"the limit of {limits.MAX_RECORD_BYTES:,} bytes"
                raise InputError(f"line {line} is not valid JSON, or is in a record longer than {limit}") from error
            more = "".join(islice(pieces, n_pieces))
            if not more and (start < len(text) or n_open_arrays):
                raise InputError(f"line {line} is not valid JSON, or the file is cut short there") from error
            if not more:
                return
            n_earlier_lines += text.count("\n", 0, start)
            text, start, n_pieces = text[start:] + more, 0, 2 * n_pieces
        else:
            yield text[start:end].replace("\n", " ") + "\n"
            start, n_pieces = end, 1
