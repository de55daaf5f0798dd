"""User2Vec (Amir et al. 2016): the vector that best tells an author's words from other words."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from hsprofile.authors.blocks.base import Block
from hsprofile.authors.blocks.vocabulary import Vocabulary, words_of
from hsprofile.authors.feed import Feed
from hsprofile.encoders.base import Encoder
from hsprofile.estimator import learned, unsaved
from hsprofile.paper.hinge import Pairs, Setting, fit_users
from hsprofile.paper.tokens import sentences
from hsprofile.progress import progress
from hsprofile.text.tokens import Sentence

HELD_OUT_SHARE = 0.2
_MAX_REDRAWS = 20
_VALUES_PER_GROUP = 1 << 22  # a group of authors' padded pairs stays in the processor's cache


@dataclass(kw_only=True, eq=False)
class User2Vec(Block):
    """Negatives come from a stored pool, never from other authors in the run.

    The pool holds each common word's mean vector in the training feeds, and a word is drawn in proportion to its
    count to the power of 3/4.
    """

    lang: str
    encoder: Encoder = unsaved()
    margin: float = 15
    rate: float = 0.1
    pool_size: int = 4096
    seed: int = 0
    encoder_: Encoder = learned()
    vocabulary_: Vocabulary = learned()
    pool_: np.ndarray = learned()
    chances_: np.ndarray = learned()

    def _fit(self, feeds: Sequence[Feed]) -> None:
        tokenised = [sentences(feed, self.lang) for feed in feeds]
        common = Vocabulary.of(map(words_of, tokenised)).terms
        self.encoder_, self.vocabulary_ = self.encoder.pruned(common), Vocabulary(terms=common[: self.pool_size])
        totals, counts = np.zeros((len(self.vocabulary_), self.encoder_.width)), np.zeros(len(self.vocabulary_))
        for posts in progress(tokenised, "encoding feeds"):
            columns = self.vocabulary_.columns(words_of(posts))
            occurrences: sparse.csc_array = self.vocabulary_.tally(np.arange(len(columns)), columns, len(columns)).T
            totals += occurrences.astype(np.float32) @ self.encoder_.word_vectors(posts)
            counts += occurrences.sum(1)
        self.pool_ = (totals / counts[:, None]).astype(np.float32)
        self.chances_ = counts**0.75 / (counts**0.75).sum()

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        return self.transform_grid(feeds, [Setting(self.rate, self.margin)])[:, 0]

    def transform_grid(self, feeds: Sequence[Feed], settings: Sequence[Setting]) -> np.ndarray:
        """Authors by settings by width, with the encoding and sampling shared between the settings."""
        return np.concatenate([fit_users(group, settings) for group in self._groups(feeds)])

    def pairs(self, posts: Sequence[Sentence], vectors: np.ndarray) -> Pairs:
        """Match each token with a negative, and hold out a fifth of the posts. Chance is seeded from the posts."""
        words = words_of(posts)
        rng = np.random.default_rng([self.seed, zlib.crc32(" ".join(words).encode(errors="replace"))])
        post_of = np.repeat(np.arange(len(posts)), [len(post) for post in posts])
        held_out = rng.permutation(len(posts))[post_of] < int(HELD_OUT_SHARE * len(posts))
        pairs = vectors - self.pool_[self._negatives(words, post_of, rng)]
        usable = vectors.any(1)  # a word that the encoder has no vector for says nothing
        train = pairs[rng.permutation(np.flatnonzero(usable & ~held_out))]
        return Pairs(train, pairs[usable & held_out] if (usable & held_out).any() else train)

    def _negatives(self, words: list[str], post_of: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """For each token, a word of the pool that is not in its post."""
        size, columns = len(self.vocabulary_), self.vocabulary_.columns(words)
        taken = (post_of * size + columns)[columns >= 0]
        drawn, again = np.zeros(len(words), int), np.arange(len(words))
        for _ in range(_MAX_REDRAWS):  # bounded, because a post can hold the whole of a tiny pool
            drawn[again] = rng.choice(size, len(again), p=self.chances_)
            again = again[np.isin(post_of[again] * size + drawn[again], taken)]
            if not len(again):
                break
        return drawn

    def _groups(self, feeds: Sequence[Feed]) -> Iterator[list[Pairs]]:
        group: list[Pairs] = []
        for feed in progress(feeds, "fitting user vectors"):
            posts = sentences(feed, self.lang)
            pairs = self.pairs(posts, self.encoder_.word_vectors(posts))
            if group and (len(group) + 1) * max(each.train.size for each in (*group, pairs)) > _VALUES_PER_GROUP:
                yield group
                group = []
            group.append(pairs)
        yield group
