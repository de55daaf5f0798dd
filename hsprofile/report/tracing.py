"""Trace a task model's scores to posts. That costs more than scoring, so it is done for the first authors only."""

import json

from hsprofile.authors.copies import originals
from hsprofile.authors.explanation import is_explainable
from hsprofile.authors.model import Model
from hsprofile.authors.task_model import TaskModel
from hsprofile.authors.verdicts import Decision
from hsprofile.records import Score
from hsprofile.report import remarks
from hsprofile.report.shapes import to_json

_FEWEST, _MOST = 10, 100


def how_many(model: Model, n_authors: int, wanted: int | None) -> int:
    """As many as are wanted, or else one author in twenty, within bounds; 0 if the model cannot trace scores."""
    if not (isinstance(model, TaskModel) and all(map(is_explainable, model.profilers.values()))):
        return 0
    return min(max(n_authors // 20, _FEWEST), _MOST) if wanted is None else wanted


def traced(model: Model, decision: Decision, score: Score, packed_feed: bytes) -> bytes:
    """The feed again, with remarks on the posts that raised the score most."""
    feed = json.loads(packed_feed)
    texts = feed["columns"]["text"]
    groups = originals(texts)
    n_repeats = len(groups) - len(set(groups))  # however many of these come first, enough distinct posts follow
    explanation = model.account_for(score, texts[: feed["n_read"]], decision, remarks.N_TRACED_POSTS + n_repeats)
    feed["columns"]["original"] = groups
    feed["remarks"] = remarks.of_explanation(explanation, groups, score.lang)
    return to_json(feed)
