"""Train, save and load the post scorers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from hsprofile.authors.blocks.scorers import EncodedScorer, NgramScorer, Scorers
from hsprofile.encoders.transformer import Transformer
from hsprofile.errors import ModelError
from hsprofile.progress import progress
from hsprofile.storage import parts as storage
from hsprofile.text.hashing import hashed

HOLDS = "scorers"
BITS = 17
RIDGE_PENALTY = 3.0


class PostSet(NamedTuple):
    name: str
    lang: str
    texts: list[str]
    labels: list[int]


def train(sets: Sequence[PostSet], tweets: Mapping[str, list[str]], encoder: Transformer) -> dict[str, Scorers]:
    """Scorers for every language that has text.

    Each set's labels train a head on the multilingual encoder. An n-gram scorer learns that head's scores on all of a
    language's text, which carries English labels over to Spanish words; in the set's own language, it is averaged
    with one that learns the labels directly. English, which is rich in labels, borrows none if it has its own.
    """
    from sklearn.linear_model import LogisticRegression

    vectors = [encoder.post_vectors(each.texts) for each in progress(sets, "encoding sets")]
    head = LogisticRegression(class_weight="balanced", max_iter=1000)
    heads = np.column_stack([head.fit(x, each.labels).coef_[0] for x, each in zip(vectors, sets, strict=True)])
    encoded = EncodedScorer(encoder=encoder, weights=heads.astype(np.float32))

    scorers = {}
    for lang in sorted({each.lang for each in sets} | {lang for lang, texts in tweets.items() if texts}):
        extra = tweets.get(lang, [])
        own = [row for row, each in enumerate(sets) if each.lang == lang]
        features = _hashed([*(text for row in own for text in sets[row].texts), *extra])
        taught = np.concatenate([*(vectors[row] for row in own), encoder.post_vectors(extra)]) @ heads
        columns = []
        for row, each in enumerate(progress(sets, f"n-gram scorers for {lang}")):
            if own and lang == "en" != each.lang:
                continue
            fits = [_ridge(features, taught[:, row])]
            if row in own:
                fits.append(_ridge(_hashed(each.texts), each.labels))
            columns.append(sum(weights / ((features @ weights).std() or 1) for weights in fits))
        scorers[lang] = Scorers(
            ngrams=NgramScorer(weights=np.column_stack(columns).astype(np.float16)), encoded=encoded
        )
    return scorers


def _hashed(texts: Sequence[str]) -> sparse.csr_array:
    return hashed(tuple(texts), BITS).matrix()


def _ridge(features: sparse.csr_array, targets: Any) -> np.ndarray:
    from sklearn.linear_model import Ridge

    return np.asarray(Ridge(RIDGE_PENALTY, solver="sparse_cg", tol=1e-2).fit(features, targets).coef_)


def save(folder: Path, scorers: Mapping[str, Scorers], sets: Sequence[PostSet]) -> Path | None:
    listing = "".join(f"- `{each.name}`: {len(each.texts):,} posts, {sum(each.labels):,} labelled 1\n" for each in sets)
    card = (
        f"# hsprofile post scorers\n\nFor research use, under the terms of the sets they were trained on:\n\n{listing}"
    )
    return storage.save(folder, HOLDS, {"sets": [each.name for each in sets]}, scorers, card)


def load(folder: Path, lang: str) -> Scorers:
    scorers: dict[str, Scorers] = storage.load(folder, HOLDS)[1]
    if lang not in scorers:
        raise ModelError(f"the scorers in {folder} have no {lang}: give `hsprofile scorers` posts or tweets in it")
    return scorers[lang]
