"""The table as CSV, Markdown and a plot."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hsprofile import markdown
from hsprofile.errors import require
from hsprofile.paper.reproduction.table import BASELINE, GRID, Row, Search, holm, paired_test
from hsprofile.uncertainty import mean_and_spread, spread, wilson


def records(rows: Sequence[Row], published: Mapping[str, float]) -> list[dict[str, Any]]:
    baseline = next((row for row in rows if row.name == BASELINE), None)
    tests = {row.name: paired_test(row.forest, baseline.forest) for row in rows if baseline and row is not baseline}
    corrected = holm(tests)
    return [
        {
            "row": row.name,
            "accuracy": row.forest.mean(),
            "spread": spread(row.forest.mean(1)) if len(row.forest) > 1 else None,
            "paper": published.get(row.name),
            **dict(zip(("low", "high"), wilson(row.forest.mean(), len(row.svm)), strict=True)),
            "p": tests.get(row.name),
            "p_holm": corrected.get(row.name),
            "svm": row.svm.mean(),
        }
        for row in rows
    ]


def _cells(record: Mapping[str, Any], digits: int) -> list[str]:
    return [f"{value:.{digits}f}" if isinstance(value, float) else value or "" for value in record.values()]


def as_csv(table: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([list(table[0]), *(_cells(record, 4) for record in table)])
    return text.getvalue()


def as_markdown(table: Sequence[Mapping[str, Any]]) -> str:
    return markdown.table(list(table[0]), [_cells(record, 3) for record in table]) + (
        "\n\nEach row is the bag of words plus the blocks named. `accuracy` is the forest's, by leave-one-out, and "
        "`spread` its standard deviation over seeds. `low` and `high` bound its 95% interval over authors. `p` is from "
        f"a paired test against `{BASELINE}`, and `p_holm` allows for the number of rows."
    )


def grid_markdown(searches: Sequence[Search]) -> str:
    rows = []
    for search in searches:
        best, worst = search.accuracies.mean(0).argmax(), search.accuracies.mean(0).min()
        setting = f"rate {GRID[best].rate}, margin {GRID[best].margin}"
        figures = mean_and_spread(search.accuracies[:, best]), mean_and_spread(search.chosen), f"{worst:.3f}"
        rows.append([search.name, setting, *figures])
    return markdown.table(["row", "best setting", "best of grid", "chosen without the author", "worst of grid"], rows)


def grid_csv(searches: Sequence[Search]) -> str:
    return as_csv(
        [
            {"row": search.name, "rate": str(rate), "margin": str(margin), "accuracy": accuracy}
            for search in searches
            for (rate, margin), accuracy in zip(GRID, search.accuracies.mean(0), strict=True)
        ]
    )


def new_figure(width: float, height: float) -> Any:
    return require("matplotlib.figure", extra="train").Figure((width, height), dpi=110, layout="constrained")


def png(figure: Any) -> bytes:
    figure.savefig(image := io.BytesIO(), format="png")
    return image.getvalue()


def plot(table: Sequence[Mapping[str, Any]]) -> bytes:
    column = {name: np.array([record[name] for record in table], float) for name in table[0] if name != "row"}
    figure, places = new_figure(8, 1.4 + 0.32 * len(table)), np.arange(len(table))
    axes, ours = figure.subplots(), column["accuracy"]
    reach = np.abs([ours - column["low"], column["high"] - ours])
    axes.errorbar(ours, places, xerr=reach, fmt="o", capsize=3, label="hsprofile, with 95% interval")
    if not np.isnan(column["paper"]).all():
        axes.plot(column["paper"], places, "D", label="paper")
    axes.set_yticks(places, [record["row"] for record in table])
    axes.set(xlabel="leave-one-out accuracy", ylim=(len(table) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    return png(figure)
