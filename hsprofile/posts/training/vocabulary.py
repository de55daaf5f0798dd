"""Cut a multilingual encoder's vocabulary down to what English and Spanish posts use."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers

from hsprofile.errors import ModelError
from hsprofile.posts.pieces import UNKNOWN

MAX_PIECES = 32_000


def _tokenizer(scored_pieces: list[tuple[str, float]]) -> Tokenizer:
    tokenizer = Tokenizer(models.Unigram(scored_pieces, UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return tokenizer


def cut_vocabulary(folder: Path, texts: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """A tokenizer with the pieces that these plain texts use most, and those pieces' rows in the encoder."""
    model = json.loads((folder / "tokenizer.json").read_bytes())["model"]
    if (model.get("type"), model.get("unk_id")) != ("Unigram", UNKNOWN):
        raise ModelError(f"the post classifier needs an XLM-R vocabulary, which the encoder in {folder} lacks")
    pieces = [(piece, score) for piece, score in model["vocab"]]
    whole = _tokenizer(pieces)
    uses: Counter[int] = Counter()
    for word, count in Counter(word for text in texts for word in text.split()).items():
        for row in whole.encode(word).ids:
            uses[row] += count

    # Single letters can spell any word, and emoji carry meaning however rare they are.
    singles = [row for row, (piece, _) in enumerate(pieces) if _is_letter_or_emoji(piece)]
    by_use = sorted(uses, key=lambda row: (-uses[row], row))
    kept = sorted(list(dict.fromkeys([*range(UNKNOWN + 1), *singles, *by_use, *range(len(pieces))]))[:MAX_PIECES])
    # The four marks get names with a space, which no word can hold, so that no post can spell one.
    marks = [(f"mark {row}", 0.0) for row in range(UNKNOWN + 1)]
    return _tokenizer(marks + [pieces[row] for row in kept[UNKNOWN + 1 :]]), kept


def _is_letter_or_emoji(piece: str) -> bool:
    return len(piece) == 1 and (piece < "\u0100" or "\u2580" <= piece < "\u2800" or piece >= "\U0001f000")
