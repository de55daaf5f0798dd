"""What every trained model can do, whichever question it answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar

from hsprofile.authors.explanation import Explanation
from hsprofile.authors.feed import Feed, canonical
from hsprofile.authors.verdicts import Decision
from hsprofile.errors import InputError
from hsprofile.io.author import Columns, language_code
from hsprofile.io.sources import open_frame
from hsprofile.records import Author, Score, Skipped
from hsprofile.storage import folder, shipped


class Model(ABC):
    joins_languages: ClassVar[bool] = False  # whether someone who posts in both languages is judged once

    recipe: str

    @property
    @abstractmethod
    def labels(self) -> Mapping[str, Sequence[str]]:
        """The labels that it can give, for each language that it has."""

    @property
    @abstractmethod
    def is_neural(self) -> bool:
        """Whether a network reads the posts, which makes each of them far dearer."""

    @abstractmethod
    def judge(self, authors: Sequence[Author], decision: Decision, *, abstain: bool = True) -> list[Score]:
        """The authors' scores, in their order. With `abstain`, one with too little text gets no label."""

    @abstractmethod
    def account_for(self, score: Score, posts: Feed, decision: Decision, n_posts: int | None) -> Explanation:
        """Trace an author's score to their posts."""

    @abstractmethod
    def save(self, folder: str | Path) -> Path | None:
        """Returns where a model that was in `folder` has been moved to."""

    @staticmethod
    def load(model: str | Path = "hate") -> "Model":
        """A shipped model by name, or a saved folder."""
        from hsprofile.authors import hate, task_model

        path = shipped.locate(model)
        return hate.HateModel.open(path) if folder.contents(path) == hate.HOLDS else task_model.TaskModel.open(path)

    def __repr__(self) -> str:
        return f"Model({self.recipe!r}, languages={list(self.labels)})"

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

    def admit(self, read: Iterable[Author | Skipped]) -> tuple[list[Author], list[Skipped]]:
        """Part the authors that this model can score from the rest."""
        authors, skipped = [], []
        for author in read:
            if isinstance(author, Skipped):
                skipped.append(author)
            elif author.lang in self.labels:
                authors.append(author)
            else:
                skipped.append(Skipped(author.id, author.lang, f"author {author.id!r}", self._lacks(author.lang)))
        return authors, skipped

    def _language(self, lang: str) -> str:
        if (code := language_code(str(lang))) not in self.labels:
            raise InputError(self._lacks(str(lang)))
        return code

    def _lacks(self, lang: str) -> str:
        return f"the model has no language {lang[:40]!r}, only {' and '.join(self.labels)}"


def unscored(skipped: Skipped) -> Score:
    return Score(skipped.id, skipped.lang, None, None, 0, f"not scored: {skipped.cause}")
