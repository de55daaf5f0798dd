"""The stream of training batches. It follows from the seed alone, so a run can be taken up at any step."""

from collections.abc import Iterator, Sequence
from random import Random

from tokenizers import Tokenizer

from hsprofile.posts.pieces import END, START, WINDOW
from hsprofile.posts.training.examples import Example, Material

BATCH_SIZE = 32
_BATCHES_PER_POOL = 24  # a pool is sorted by length, so that batches need little padding
_SHARES = {"coded": 0.34, "labelled": 0.56, "ordinary": 0.1}
_PADDED, _MISSPELLED, _STRIPPED = 0.1, 0.15, 0.15  # how often a post is shown so
_DIGITS = str.maketrans("aeios", "43105")
_BARE = str.maketrans("áéíóúü", "aeiouu", ".,;:!?¡¿")

Batch = list[tuple[Example, list[int]]]


def batches(material: Material, tokenizer: Tokenizer, *, n_steps: int, seed: int) -> Iterator[Batch]:
    rng = Random(seed)
    groups = {name: examples for name in _SHARES if (examples := getattr(material, name))}
    streams = [_shuffled_forever(examples, rng) for examples in groups.values()]
    shares = [_SHARES[name] for name in groups]
    padding: dict[str | None, list[str]] = {}
    for example in material.ordinary:
        padding.setdefault(example.lang, []).append(example.text)

    for first_step in range(0, n_steps, _BATCHES_PER_POOL):
        size = BATCH_SIZE * min(_BATCHES_PER_POOL, n_steps - first_step)
        pool: Batch = []
        for example in map(next, rng.choices(streams, shares, k=size)):
            pieces = tokenizer.encode(varied(example.text, padding.get(example.lang, []), rng)).ids
            if len(pieces) > WINDOW:
                pieces = tokenizer.encode(example.text).ids[:WINDOW]
            pool.append((example, [START, *pieces, END]))
        pool.sort(key=lambda pair: len(pair[1]))
        starts = range(0, size, BATCH_SIZE)
        yield from (pool[start : start + BATCH_SIZE] for start in rng.sample(starts, len(starts)))


def _shuffled_forever(examples: Sequence[Example], rng: Random) -> Iterator[Example]:
    while True:
        yield from rng.sample(examples, len(examples))


def varied(text: str, harmless: Sequence[str], rng: Random) -> str:
    """The post, now and then changed in ways that must not change its label."""
    if rng.random() < _MISSPELLED:
        text = _misspelled(text, rng)
    if harmless and rng.random() < _PADDED:
        parts = [text, *rng.choices(harmless, k=rng.randint(1, 3))]
        text = rng.choice([" ", ". "]).join(rng.sample(parts, len(parts)))
    if rng.random() < _STRIPPED:
        text = " ".join(text.translate(_BARE).split()) or text
    return text


def _misspelled(text: str, rng: Random) -> str:
    """With one word mistyped or disguised, longer words more often; or with some run together, as in a hashtag."""
    words = text.split()
    [place] = rng.choices(range(len(words)), [min(len(word), 8) ** 2 for word in words])
    if len(word := words[place]) < 4:
        return text
    at = rng.randrange(1, len(word) - 1)
    start, letter, rest = word[:at], word[at], word[at + 1 :]
    swapped, digits = start + rest[0] + letter + rest[1:], start + (letter + rest).translate(_DIGITS)
    if rng.random() < 0.25:
        run = slice(max(0, place - rng.randint(0, 2)), place + 2)
        words[run] = ["".join(words[run])]
    else:
        words[place] = rng.choice([swapped, digits, start + rest, f"{start}*{rest}", " ".join(word)])
    return " ".join(words)
