"""The `hate` model: does this author repeatedly post hate? It judges by the post classifier's findings alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import ClassVar, Self

from hsprofile.authors.counting import MIN_HATEFUL_POSTS, Counting, Tally
from hsprofile.authors.explanation import Explanation
from hsprofile.authors.feed import Feed, checked_texts
from hsprofile.authors.hate_explanation import explain_hate
from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import TOO_LITTLE_TEXT, Decision, has_enough_text
from hsprofile.io.author import LANGUAGES
from hsprofile.posts import words
from hsprofile.posts.classifier import PostClassifier
from hsprofile.records import Assessment, Author, Finding, Score
from hsprofile.storage import parts
from hsprofile.text.plain import plain

HOLDS = "post classifier"
LABELS = "0", "1"
_CARD = """# hsprofile model: hate

A post classifier, and the rule that judges an author by its findings. Training measures nothing: check the model on
posts that it has not seen, and record the figures here. It is for research use, under the terms of its training data.
"""


@dataclass(frozen=True, repr=False)
class HateModel(Model):
    joins_languages: ClassVar[bool] = True

    classifier: PostClassifier
    counting: Counting = Counting()
    recipe: str = "hate"
    card: str = _CARD

    @classmethod
    def open(cls, folder: Path) -> Self:
        _, saved = parts.load(folder, HOLDS)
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
        """What the classifier says of each post, in English or Spanish, in their order."""
        return self.classifier.findings(checked_texts(posts))

    def weigh_words(self, texts: Sequence[str]) -> list[words.Pieces]:
        """Each text split at white space, with a quick estimate of each piece's weight towards hate."""
        return words.by_screen(self.classifier, texts)

    def judge(self, authors: Sequence[Author], decision: Decision, *, abstain: bool = True) -> list[Score]:
        return [assessment.score for assessment in self.assess(authors, decision, abstain=abstain)]

    def assess(self, authors: Sequence[Author], decision: Decision, *, abstain: bool = True) -> list[Assessment]:
        """The authors' scores, with the findings that they rest on."""
        all_findings = iter(self.classifier.findings([text for author in authors for text in author.texts]))
        assessments = []
        for author in authors:
            findings = list(islice(all_findings, len(author.texts)))
            tally = self.counting.tally(author.texts, findings)
            assessments.append(
                Assessment(self._score(author, findings, tally, decision, abstain), findings, tally.originals)
            )
        return assessments

    def account_for(self, score: Score, posts: Feed, decision: Decision, n_posts: int | None) -> Explanation:
        return explain_hate(self.classifier, self.counting, score, posts, decision, n_posts)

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
