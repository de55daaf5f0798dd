"""A trained model: one profiler for each language."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from hsprofile.corpus.author import Author, Columns, Skipped, language_code
from hsprofile.corpus.sources import open_frame
from hsprofile.encoders.base import Encoder
from hsprofile.errors import InputError, ModelError
from hsprofile.features.feed import Feed, canonical
from hsprofile.model import shipped, storage
from hsprofile.model.card import card
from hsprofile.model.explanation import Explanation, explain, is_explainable
from hsprofile.model.profiler import Profiler
from hsprofile.model.verdicts import TOO_LITTLE_TEXT, Decision, Score, has_enough_text

HOLDS = "model"
_FEEDS_PER_CALL = 100


@dataclass(frozen=True, repr=False)
class Model:
    recipe: str
    profilers: dict[str, Profiler]
    counts: dict[str, dict[str, int]]  # training authors by language and label, in the order of `classes_`

    @classmethod
    def load(cls, model: str | Path = "evidence") -> Self:
        """A shipped model by name, or a saved folder."""
        manifest, profilers = storage.load(shipped.locate(model), HOLDS)
        counts = {lang: dict(pairs) for lang, pairs in manifest["labels"].items()}
        return cls(manifest["recipe"], profilers, counts)

    def save(self, folder: str | Path) -> Path | None:
        """Returns where a model that was in `folder` has been moved to."""
        labels = {lang: [[label, n] for label, n in counts.items()] for lang, counts in self.counts.items()}
        text = card(self.recipe, self.profilers, self.counts)
        return storage.save(Path(folder), HOLDS, {"recipe": self.recipe, "labels": labels}, self.profilers, text)

    def __repr__(self) -> str:
        return f"Model({self.recipe!r}, languages={list(self.profilers)})"

    @property
    def encoders(self) -> list[Encoder]:
        blocks = (block for profiler in self.profilers.values() for block in profiler.blocks.values())
        return [value for block in blocks for value in vars(block).values() if isinstance(value, Encoder)]

    def score(self, feeds: Iterable[Feed] | Mapping[str, Feed], lang: str, **decision: Any) -> list[Score]:
        """Score lists of posts, or a dict of them by author. Takes `threshold`, `prevalence` and `positive`."""
        lang = self._language(lang)
        if hasattr(feeds, "columns"):
            raise InputError("a data frame is scored by score_table")
        named = feeds.items() if hasattr(feeds, "items") else enumerate(feeds)  # a pandas Series has ids too
        return self.judge([Author(str(name), lang, canonical(feed)) for name, feed in named], Decision(**decision))

    def score_table(
        self, frame: Any, lang: str | None = None, *, columns: Mapping[str, str] | None = None, **decision: Any
    ) -> Any:
        """Score a pandas or Polars data frame with one post a row, giving one of its kind with one author a row."""
        if not set(columns or ()) <= (roles := vars(Columns()).keys()):
            raise InputError(f"the keys of `columns` must be among {', '.join(roles)}, and its values your names")
        scores: list[Score] = []
        with open_frame(frame, columns=Columns(**columns or {}), lang=lang and language_code(lang)) as source:
            for shard in source.shards(1 << 21):
                authors, skipped = self.admit(shard.read())
                scores += [*self.judge(authors, Decision(**decision)), *map(unscored, skipped)]
        scores.sort(key=lambda score: score.rank)
        return type(frame)({field.name: [getattr(score, field.name) for score in scores] for field in fields(Score)})

    def explain(self, posts: Feed, lang: str, *, n_posts: int | None = None, **decision: Any) -> Explanation:
        """One author's score, with the `n_posts` posts that raised it most (all by default) and the words behind it."""
        posts = list(posts) if isinstance(posts, Iterator) else posts
        [score] = self.score([posts], lang, **decision)
        return self.account_for(score, list(posts), Decision(**decision), n_posts)

    def account_for(self, score: Score, posts: Feed, decision: Decision, n_posts: int | None) -> Explanation:
        profiler, counts = self.profilers[score.lang], self.counts[score.lang]
        if not is_explainable(profiler):
            raise ModelError(f"the {self.recipe} model's score cannot be traced to posts: use evidence or deep")
        target = decision.target(list(counts))
        explanation = explain(profiler, posts, score, target, n_posts)
        if target is None:
            return explanation
        shift = math.log(decision.odds_factor(list(counts.values())[target] / sum(counts.values())))
        return replace(explanation, baseline=explanation.baseline + shift)

    def admit(self, read: Iterable[Author | Skipped]) -> tuple[list[Author], list[Skipped]]:
        """Part the authors that this model can score from the rest."""
        authors, skipped = [], []
        for author in read:
            if isinstance(author, Skipped):
                skipped.append(author)
            elif author.lang in self.profilers:
                authors.append(author)
            else:
                skipped.append(Skipped(author.id, author.lang, f"author {author.id!r}", self._lacks(author.lang)))
        return authors, skipped

    def judge(self, authors: Sequence[Author], decision: Decision, *, abstain: bool = True) -> list[Score]:
        """The authors' scores, in their order. With `abstain`, one with too little text gets no label."""
        scores: dict[int, Score] = {}
        for lang, profiler in self.profilers.items():
            rows = [row for row, author in enumerate(authors) if author.lang == lang]
            for start in range(0, len(rows), _FEEDS_PER_CALL):
                batch = rows[start : start + _FEEDS_PER_CALL]
                verdicts = decision.apply(
                    profiler.predict_proba(authors[row].posts for row in batch), self.counts[lang]
                )
                for row, probability, label in zip(batch, *verdicts, strict=True):
                    scores[row] = _score(authors[row], float(probability), label, abstain)
        return [scores[row] for row in range(len(authors))]

    def _language(self, lang: str) -> str:
        if (code := language_code(str(lang))) not in self.profilers:
            raise InputError(self._lacks(str(lang)))
        return code

    def _lacks(self, lang: str) -> str:
        return f"the model has no language {lang[:40]!r}, only {' and '.join(self.profilers)}"


def _score(author: Author, probability: float, label: str, abstain: bool) -> Score:
    n_posts = len(list(filter(str.strip, author.posts)))
    if abstain and not has_enough_text(author.posts):
        return Score(author.id, author.lang, probability if n_posts else None, None, n_posts, TOO_LITTLE_TEXT)
    return Score(author.id, author.lang, probability, label, n_posts)


def unscored(skipped: Skipped) -> Score:
    return Score(skipped.id, skipped.lang, None, None, 0, f"not scored: {skipped.cause}")
