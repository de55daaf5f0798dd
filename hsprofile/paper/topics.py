"""Topic mixtures. gensim fits the topics; inference is ours, because gensim's depends on post order and on chance."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from hsprofile.authors.blocks.base import Block
from hsprofile.authors.blocks.vocabulary import Vocabulary, words_of
from hsprofile.authors.feed import Feed
from hsprofile.errors import require
from hsprofile.estimator import learned
from hsprofile.paper.tokens import sentences

N_ITERATIONS = 50
_DOCUMENTS_PER_BATCH = 256


def infer(counts: sparse.csr_array, topics: np.ndarray, alpha: float) -> np.ndarray:
    """Each document's mixture, by LDA's variational update (Hoffman et al. 2010) from a uniform start.

    gamma_dk = alpha + sum_w n_dw phi_dwk, with phi_dwk proportional to exp(digamma(gamma_dk)) * topics[w, k].
    """
    from scipy.special import digamma

    words = topics[counts.indices].astype(np.float64)
    lengths, positions = np.diff(counts.indptr), np.arange(counts.nnz)
    weights = sparse.csr_array((counts.data.copy(), positions, counts.indptr), shape=(len(lengths), counts.nnz))
    gamma = np.ones((len(lengths), topics.shape[1]))
    for _ in range(N_ITERATIONS):
        theta = np.exp(digamma(gamma))
        weights.data = counts.data / (np.einsum("wk,wk->w", theta.repeat(lengths, 0), words) + 1e-100)
        gamma = alpha + theta * (weights @ words)
    mixtures: np.ndarray = gamma / gamma.sum(1, keepdims=True)
    return mixtures


@dataclass(kw_only=True, eq=False)
class Topics(Block):
    """The mean topic mixture of a feed's documents. Subclasses say what a document is."""

    lang: str
    n_topics: int = 50
    passes: int = 5
    seed: int = 0
    vocabulary_: Vocabulary = learned()
    topics_: np.ndarray = learned()  # words by topics: exp E[log p(word | topic)]

    def _fit(self, feeds: Sequence[Feed]) -> None:
        self.vocabulary_ = Vocabulary.of(words_of(sentences(feed, self.lang)) for feed in feeds)
        counts = self.vocabulary_.count(document for feed in feeds for document in self._documents(feed))
        cells = list(zip(counts.indices.tolist(), counts.data.tolist(), strict=True))
        corpus = [cells[start:end] for start, end in zip(counts.indptr, counts.indptr[1:], strict=False) if end > start]
        model = self._model(
            require("gensim.models", extra="train"),
            corpus=corpus,
            id2word=dict(enumerate(self.vocabulary_.terms)),
            num_topics=self.n_topics,
            passes=self.passes,
            random_state=self.seed,
            eval_every=0,
        )
        self.topics_ = np.ascontiguousarray(model.expElogbeta.T, np.float32)

    def _transform(self, feeds: Sequence[Feed]) -> np.ndarray:
        return np.array([self._mixture(self._documents(feed) or [[]]) for feed in feeds])

    def _mixture(self, documents: Sequence[Sequence[str]]) -> np.ndarray:
        total = np.zeros(self.n_topics)
        for start in range(0, len(documents), _DOCUMENTS_PER_BATCH):
            counts = self.vocabulary_.count(documents[start : start + _DOCUMENTS_PER_BATCH])
            total += infer(counts, self.topics_, alpha=1 / self.n_topics).sum(0)  # gensim's default prior
        return total / len(documents)

    @abstractmethod
    def _documents(self, feed: Feed) -> Sequence[Sequence[str]]: ...

    @abstractmethod
    def _model(self, models: Any, **settings: Any) -> Any: ...


@dataclass(kw_only=True, eq=False)
class PostTopics(Topics):
    """LDA over posts, averaged over the feed."""

    passes: int = 2

    def _documents(self, feed: Feed) -> Sequence[Sequence[str]]:
        return sentences(feed, self.lang)

    def _model(self, models: Any, **settings: Any) -> Any:
        return models.LdaModel(**settings)


@dataclass(kw_only=True, eq=False)
class AuthorTopics(Topics):
    """The author-topic model (Rosen-Zvi et al. 2004). A post has one author, so a feed's posts can be pooled."""

    def _documents(self, feed: Feed) -> Sequence[Sequence[str]]:
        return [words_of(sentences(feed, self.lang))]

    def _model(self, models: Any, **settings: Any) -> Any:
        # Padded, because gensim numbers its authors in the order of their sorted names.
        authors = {f"{row:09}": [row] for row in range(len(settings["corpus"]))}
        return models.AuthorTopicModel(author2doc=authors, **settings)
