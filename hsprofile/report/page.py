"""Assemble the page. Users' text enters only as JSON, which the script shows through `textContent`."""

import base64
import hashlib
import json
import warnings
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import numpy as np

from hsprofile.authors.model import Model
from hsprofile.authors.verdicts import Decision
from hsprofile.evaluation.metrics import reliability
from hsprofile.report.review import Review

MAX_AUTHORS = 100_000
_N_MISTAKES = 10


def render(model: Model, decision: Decision, reviews: Iterable[Review]) -> str:
    ranked = sorted(reviews, key=lambda each: each.score.rank)
    labels = list(next(iter(model.counts.values())))
    positive = None if (target := decision.target(labels)) is None else labels[target]
    data = {
        "model": model.recipe,
        "positive": positive,
        "threshold": decision.threshold,
        "prevalence": decision.prevalence,
        "authors": [vars(score) | {"truth": truth} | detail for score, truth, detail in ranked],
        "checks": _checks(ranked, {label for counts in model.counts.values() for label in counts}, positive),
    }
    page, style, script = (
        files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    policy = f"default-src 'none'; style-src {_source_hash(style)}; script-src {_source_hash(script)}"
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return page.format(policy=policy, style=style, script=script, data=payload)


def _checks(ranked: list[Review], labels: set[str], positive: str | None) -> dict[str, Any] | None:
    """The confusion matrix, calibration and the worst mistakes, over the authors who have a label and a verdict."""
    if foreign := Counter(each.truth for each in ranked if each.truth and each.truth not in labels):
        warnings.warn(
            f"{foreign.total():,} authors' labels are not checked against the verdicts: the model has "
            f"{', '.join(sorted(labels))}, and they have {', '.join(label[:40] for label in sorted(foreign)[:5])}",
            stacklevel=2,
        )
    known = {place: each for place, each in enumerate(ranked) if each.truth in labels and each.score.label}
    if not known:
        return None
    confusion = Counter((each.truth, each.score.label) for each in known.values())
    probabilities = np.array([each.score.probability for each in known.values()])
    outcomes = np.array([each.truth == (positive or each.score.label) for each in known.values()])
    errors = dict(zip(known, np.abs(probabilities - outcomes), strict=True))
    wrong = [place for place, each in known.items() if each.truth != each.score.label]
    return {
        "confusion": [[truth, label, n] for (truth, label), n in confusion.items()],
        "calibration": reliability(probabilities, outcomes),
        "mistakes": sorted(wrong, key=lambda place: -errors[place])[:_N_MISTAKES],
    }


def _source_hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
