"""The `hate` model: does this author repeatedly post hate? It judges by the post classifier's findings alone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from hsprofile.authors.counting import LABELS, MIN_HATEFUL_POSTS, Counting, Tally
from hsprofile.authors.explanation import Explanation
from hsprofile.authors.feed import Feed, checked_texts
from hsprofile.authors.hate_explanation import explain_hate
from hsprofile.authors.model import Model, frame_options
from hsprofile.authors.verdicts import TOO_LITTLE_TEXT, Decision, has_enough_text
from hsprofile.errors import InputError, ModelError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.options import Grouping, Moment
from hsprofile.posts import words
from hsprofile.posts.classifier import PostClassifier
from hsprofile.records import Assessment, Author, Finding, Score
from hsprofile.storage import folder, parts, shipped
from hsprofile.text.plain import plain

if TYPE_CHECKING:
    from hsprofile.io.post_table import PostRow

HOLDS = "post classifier"
_CARD = """# hsprofile model: hate

A post classifier, and the rule that judges an author by its findings. Training measures nothing: check the model on
posts that it has not seen, and record the figures here. It is for research use, under the terms of its training data.
"""


@dataclass(frozen=True, repr=False)
class HateModel(Model):
    grouping: ClassVar[Grouping] = Grouping.BY_PERSON

    classifier: PostClassifier
    counting: Counting = Counting()
    recipe: str = "hate"
    card: str = _CARD

    @classmethod
    def open(cls, model: str | Path) -> Self:
        """The shipped model by its name, or a folder from `train-posts`."""
        path = shipped.locate(model)
        if folder.contents(path) not in (HOLDS, None):
            raise ModelError(f"{model} has no post classifier: use hate, or a folder from `hsprofile train-posts`")
        _, saved = parts.load(path, HOLDS)
        return cls(saved["classifier"], saved["counting"])

    def save(self, folder: str | Path) -> Path | None:
        return parts.save(
            Path(folder), HOLDS, {}, {"classifier": self.classifier, "counting": self.counting}, self.card
        )

    @property
    def labels(self) -> dict[str, Sequence[str]]:
        return dict.fromkeys(LANGUAGES, LABELS)

    @property
    def is_neural(self) -> bool:
        return True

    @property
    def prevalence(self) -> float:
        """The share of spreaders that the probabilities assume, unless another is given."""
        return self.counting.prevalence

    @cached_property
    def fingerprint(self) -> str:
        return f"{self.classifier.fingerprint} {self.counting}"

    def score_posts(self, posts: Iterable[str]) -> list[Finding]:
        """What the classifier says of each post, in English or Spanish, in their order.

        >>> import hsprofile
        >>> [finding] = hsprofile.load().score_posts(["Rain at last"])
        >>> finding.hateful, finding.kind
        (False, 'neutral')
        """
        return self.classifier.findings(checked_texts(posts))

    def score_posts_table(
        self,
        frame: Any,
        lang: str | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        reposts: bool = True,
    ) -> Any:
        """What `hsprofile posts` writes, for a pandas or Polars data frame. The options are those of `score_table`.

        >>> import hsprofile, pandas
        >>> hsprofile.load().score_posts_table(pandas.DataFrame({"text": ["Rain at last"]})).hateful.tolist()
        [0]
        """
        from hsprofile.io.post_table import POST_TABLE

        options = frame_options(lang, columns, since=since, until=until, reposts=reposts)
        rows: list[PostRow] = []
        for authors, skipped in self._frame_shards(frame, options, Grouping.POSTS):
            if skipped:
                raise InputError(str(skipped[0]))
            rows += chain.from_iterable(self.post_rows(authors))
        rows.sort(key=lambda row: row.row)
        return type(frame)({name: [getattr(row, name) for row in rows] for name in POST_TABLE.shown})

    def post_rows(self, authors: Sequence[Author]) -> list[list["PostRow"]]:
        """For each author, a row for every post."""
        from hsprofile.io.post_table import rows_of  # DuckDB's import would slow down scoring a PAN corpus

        return list(map(rows_of, authors, self._findings(authors)))

    def weigh_words(self, texts: Sequence[str]) -> list[words.Pieces]:
        """Each text split at white space, with a quick estimate of each piece's weight towards hate."""
        return words.by_screen(self.classifier, texts)

    def judge(self, authors: Sequence[Author], decision: Decision, *, abstain: bool = True) -> list[Score]:
        return [assessment.score for assessment in self.assess(authors, decision, abstain=abstain)]

    def assess(self, authors: Sequence[Author], decision: Decision, *, abstain: bool = True) -> list[Assessment]:
        """The authors' scores, with the findings that they rest on."""
        assessments = []
        for author, findings in zip(authors, self._findings(authors), strict=True):
            tally = self.counting.tally(author.texts, findings)
            assessments.append(
                Assessment(self._score(author, findings, tally, decision, abstain), findings, tally.originals)
            )
        return assessments

    def account_for(self, score: Score, posts: Feed, decision: Decision, n_posts: int | None) -> Explanation:
        return explain_hate(self.classifier, self.counting, score, posts, decision, n_posts)

    def _findings(self, authors: Sequence[Author]) -> list[list[Finding]]:
        """All authors' posts are read together, which fills the network's batches."""
        findings = iter(self.classifier.findings([text for author in authors for text in author.texts]))
        return [list(islice(findings, len(author.texts))) for author in authors]

    def _score(self, author: Author, findings: list[Finding], tally: Tally, decision: Decision, abstain: bool) -> Score:
        spreader = self.counting.probability(tally, decision.prevalence)
        is_for_spreaders = decision.target(LABELS) == 1
        probability = spreader if is_for_spreaders else 1 - spreader
        reaches_cut = probability >= (0.5 if decision.threshold is None else decision.threshold)
        flagged = reaches_cut == is_for_spreaders and len(tally.hateful) >= MIN_HATEFUL_POSTS

        n_posts = sum(map(bool, map(str.strip, author.texts)))
        abstains = abstain and not has_enough_text(map(plain, author.texts))
        targets = Counter(sorted(filter(None, (findings[place].target for place in tally.hateful))))
        dated = zip(author.details.get("time", ()), findings, strict=False)
        times = [time for time, finding in dated if time and finding.hateful]
        return Score(
            author=author.id,
            lang=author.lang,
            probability=None if abstains and not n_posts else probability,
            label=None if abstains else LABELS[flagged],
            n_posts=n_posts,
            note=TOO_LITTLE_TEXT if abstains else None,
            hateful_posts=len(tally.hateful),
            targets=", ".join(target for target, _ in targets.most_common()) or None,
            first_hateful=min(times, default=None),
            last_hateful=max(times, default=None),
            handle=author.handle,
            foreign_posts=len(author.foreign) or None,
        )
