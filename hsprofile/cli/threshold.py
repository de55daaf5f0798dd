from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from cyclopts import Parameter

from hsprofile import markdown
from hsprofile.authors.false_alarms import Cut, check_rate, cut_for
from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.cli import say
from hsprofile.cli.common import Skips
from hsprofile.cli.options.applying import Applying
from hsprofile.cli.options.deciding import Deciding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.values import Authors, ModelName
from hsprofile.errors import InputError
from hsprofile.labels import meaning
from hsprofile.records import Author, Score, Skipped


def run(
    inputs: Authors,
    /,
    *,
    false_alarms: Annotated[float, Parameter(metavar="RATE")] = 0.01,
    model_name: ModelName = "hate",
    prevalence: float | None = None,
    positive: Annotated[str | None, Parameter(metavar="LABEL")] = None,
    applying: Applying = Applying(),
    reading: Reading = Reading(),
) -> int:
    """Find the threshold that flags a chosen share of your own non-spreaders. Authors labelled 1 are left out.

    Args:
        false_alarms: The share of non-spreaders who may be flagged.
        prevalence: The prevalence that you will score with, if any.
        positive: The label that the probability is for (default: 1).
    """
    check_rate(false_alarms)
    model, skips = applying.load(model_name), Skips()
    decision = Deciding(threshold=0.5, prevalence=prevalence, positive=positive).decision(model)
    by_language: dict[str, list[float]] = defaultdict(list)
    with reading.open(inputs, model.grouping, labels=True) as source:
        for result in applying.apply(model, partial(_judge_others, decision=decision), source):
            if isinstance(result, Skipped):
                skips.add(result)
            elif result.label is not None and result.probability is not None:
                by_language[result.lang].append(result.probability)
        everyone = [probability for found in by_language.values() for probability in found]
        if (n_left_out := len(source) - len(everyone) - skips.count - skips.n_excused) > 0:
            say(f"left out: {n_left_out:,} authors who are labelled as spreaders or have too little text")

    rows = [_row("all", cut_for(everyone, false_alarms))]
    for lang in sorted(by_language) if len(by_language) > 1 else ():
        try:
            rows.append(_row(lang, cut_for(by_language[lang], false_alarms)))
        except InputError as error:
            say(f"no threshold for {lang} alone: {error}")
    print(markdown.table(["lang", "threshold", "95% interval", "flagged", "false-alarm rate: 95% interval"], rows))
    return skips.status()


def _judge_others(model: Model, authors: Sequence[Author], *, decision: Decision) -> list[Score | Skipped]:
    """The scores of the authors who do not have the positive label."""
    others, unclear = [], []
    for author in authors:
        if author.label and meaning(author.label) not in map(meaning, model.labels[author.lang]):
            cause = f"its label {author.label[:60]!r} is not one of the model's, and may mark a spreader"
            unclear.append(Skipped(author.id, author.lang, f"author {author.id[:60]!r}", cause))
        elif meaning(author.label) != meaning(decision.positive or "1"):
            others.append(author)
    return [*model.judge(others, decision), *unclear]


def _row(lang: str, cut: Cut) -> list[str]:
    thresholds = "{:.3g} to {:.3g}".format(*cut.interval)
    rates = "{:.2%} to {:.2%}".format(*cut.rate_interval)
    return [lang, f"{cut.threshold:g}", thresholds, f"{cut.n_flagged:,} of {cut.n_authors:,}", rates]
