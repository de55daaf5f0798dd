"""What every trained model can do, whichever question it answers."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from hsprofile.authors.explanation import Explanation
from hsprofile.authors.false_alarms import Cut, check_rate, cut_for
from hsprofile.authors.feed import Feed, canonical
from hsprofile.authors.verdicts import Decision
from hsprofile.encoders.base import Encoder
from hsprofile.encoders.runtime import Runtime
from hsprofile.errors import InputError
from hsprofile.io.author import language_code
from hsprofile.io.languages.settling import settle
from hsprofile.io.options import Columns, Grouping, InputOptions, Moment
from hsprofile.io.sources import open_frame
from hsprofile.records import Author, Score, Skipped

if TYPE_CHECKING:
    from hsprofile.authors.profiler import Profiler


class Model(ABC):
    """A trained model, in one language or both. `hsprofile.load` gives one."""

    grouping: ClassVar[Grouping] = Grouping.BY_LANGUAGE  # how an input's posts become the authors that it judges

    recipe: str

    @property
    @abstractmethod
    def labels(self) -> Mapping[str, Sequence[str]]:
        """The labels that it can give, for each language that it has."""

    @property
    @abstractmethod
    def is_neural(self) -> bool:
        """Whether a network reads the posts, which makes each of them far dearer."""

    @property
    def encoders(self) -> list[Encoder]:
        """The encoders that its blocks hold, which may run on a GPU."""
        return []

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
    def load(model: str | Path | Sequence[str | Path] = "hate", runtime: Runtime | None = None) -> "Model":
        """A shipped model by name, or a saved folder. Several, in a list or with commas between them, are averaged."""
        from hsprofile.authors.loading import load_model  # which imports every kind of model

        return load_model(model, runtime or Runtime.chosen())

    @staticmethod
    def of(*recipes: "Profiler") -> "Model":
        """A model made of fitted recipes, one for each language."""
        from hsprofile.authors.task_model import TaskModel

        return TaskModel.of(*recipes)

    def __repr__(self) -> str:
        return f"Model({self.recipe!r}, languages={list(self.labels)})"

    def score(
        self,
        feeds: Iterable[Feed] | Mapping[str, Feed],
        lang: str,
        *,
        threshold: float | None = None,
        prevalence: float | None = None,
        positive: str | None = None,
    ) -> list[Score]:
        """Score lists of posts, or a dict of them by author.

        `threshold` is the probability from which an author is flagged, `prevalence` the share of spreaders that you
        expect, and `positive` the label that the probability is for.

        >>> import hsprofile
        >>> [score] = hsprofile.load("evidence").score({"ana": ["Rain at last"]}, "en")
        >>> score.author, score.label, score.note
        ('ana', None, 'too little text')
        """
        decision = Decision(threshold=threshold, prevalence=prevalence, positive=positive)
        lang = self._language(lang)
        if hasattr(feeds, "columns"):
            raise InputError("a data frame is scored by score_table")
        named = feeds.items() if hasattr(feeds, "items") else enumerate(feeds)  # a pandas Series has ids too
        authors = [Author(str(name), lang, canonical(feed)) for name, feed in named]
        return list(map(_unless_mismarked, self.judge(authors, decision), authors))

    def score_table(
        self,
        frame: Any,
        lang: str | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        reposts: bool = True,
        threshold: float | None = None,
        prevalence: float | None = None,
        positive: str | None = None,
    ) -> Any:
        """Score a pandas or Polars data frame with one post a row, giving one of its kind with one author a row.

        `lang` serves posts that are marked with none; without it, their language is identified. `columns` gives your
        name for `author`, `text`, `lang`, `id`, `time` or `link`. `since` and `until` choose a period, both ends
        included, and `reposts=False` leaves reposts out. A warning counts any rows that were passed over.

        >>> import hsprofile, pandas
        >>> posts = pandas.DataFrame({"user": ["ana", "ana"], "text": ["Rain at last", "Frost tonight"]})
        >>> hsprofile.load("evidence").score_table(posts, "en", columns={"author": "user"}).n_posts.tolist()
        [2]
        """
        decision = Decision(threshold=threshold, prevalence=prevalence, positive=positive)
        options = frame_options(lang, columns, since=since, until=until, reposts=reposts)
        scores: list[Score] = []
        for authors, skipped in self._frame_shards(frame, options, self.grouping):
            scores += [*self.judge(authors, decision), *map(unscored, skipped)]
        scores.sort(key=lambda score: score.rank)
        return type(frame)({field.name: [getattr(score, field.name) for score in scores] for field in fields(Score)})

    def explain(
        self,
        posts: Feed,
        lang: str,
        *,
        n_posts: int | None = None,
        threshold: float | None = None,
        prevalence: float | None = None,
        positive: str | None = None,
    ) -> Explanation:
        """One author's score, with the `n_posts` posts that raised it most (all by default) and the words behind it.

        >>> import hsprofile
        >>> why = hsprofile.load("evidence").explain(["Rain at last", "You stupid, vile idiots"], "en", n_posts=1)
        >>> why.posts[0].index
        1
        """
        if n_posts is not None and n_posts < 0:
            raise InputError(f"`n_posts` must be from 0 up, not {n_posts}")
        posts = list(posts) if isinstance(posts, Iterator) else posts
        [score] = self.score([posts], lang, threshold=threshold, prevalence=prevalence, positive=positive)
        decision = Decision(threshold=threshold, prevalence=prevalence, positive=positive)
        return self.account_for(score, list(posts), decision, n_posts)

    def cut(
        self,
        feeds: Iterable[Feed] | Mapping[str, Feed],
        lang: str,
        *,
        false_alarms: float = 0.01,
        prevalence: float | None = None,
        positive: str | None = None,
    ) -> Cut:
        """The threshold that flags the share `false_alarms` of non-spreaders like those in `feeds`, with its interval.

        Authors with too little text for a verdict are left out.
        """
        check_rate(false_alarms)
        scores = self.score(feeds, lang, threshold=0.5, prevalence=prevalence, positive=positive)
        return cut_for([score.probability or 0.0 for score in scores if score.label is not None], false_alarms)

    def admit(self, read: Iterable[Author | Skipped]) -> tuple[list[Author], list[Skipped]]:
        """Part the authors that this model can score from the rest."""
        authors, skipped = [], []
        for author in read:
            if isinstance(author, Skipped):
                skipped.append(author)
            elif author.lang in self.labels:
                authors.append(author)
            else:
                where, cause = f"author {author.id!r}", self._lacks(author.lang)
                skipped.append(Skipped(author.id, author.lang, where, cause, handle=author.handle))
        return authors, skipped

    def _frame_shards(
        self, frame: Any, options: InputOptions, grouping: Grouping
    ) -> Iterator[tuple[list[Author], list[Skipped]]]:
        with open_frame(frame, options, grouping) as source:
            if source.summary:
                warnings.warn(source.summary, stacklevel=3)
            yield from (self.admit(shard.read()) for shard in source.shards(1 << 21))

    def _language(self, lang: str) -> str:
        if (code := language_code(str(lang))) not in self.labels:
            raise InputError(self._lacks(str(lang)))
        return code

    def _lacks(self, lang: str) -> str:
        return f"the model has no language {lang[:40]!r}, only {' and '.join(self.labels)}"


def _unless_mismarked(score: Score, author: Author) -> Score:
    """A feed that is plainly in another language than it is said to be gets no verdict."""
    objection = settle(author.texts, [author.lang] * len(author.texts), Grouping.BY_LANGUAGE).objection
    return unscored(Skipped(author.id, author.lang, "", objection)) if objection else score


def unscored(skipped: Skipped) -> Score:
    """The row that stands for an author who was left out."""
    note, n_foreign = f"not scored: {skipped.cause}", skipped.foreign_posts or None
    return Score(skipped.id, skipped.lang, None, None, 0, note, handle=skipped.handle, foreign_posts=n_foreign)


def frame_options(
    lang: str | None, columns: Mapping[str, str] | None, *, since: Moment | None, until: Moment | None, reposts: bool
) -> InputOptions:
    """How to read a data frame, from the arguments of `score_table`."""
    roles = [role.name for role in fields(Columns)]
    if not set(columns or ()).issubset(roles):
        raise InputError(f"the keys of `columns` must be among {', '.join(roles)}, and its values your names")
    code = lang and language_code(lang)
    return InputOptions(columns=Columns(**columns or {}), lang=code, since=since, until=until, reposts=reposts)
