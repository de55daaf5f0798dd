"""Write the invented cases as `text,label` files: python cases/expand.py FOLDER

One template in four goes to `dev.<lang>.csv` and is never trained on. The rest make `plant.<lang>.csv`, for planting in
training feeds, and, with further harmless lines, `cases.<lang>.csv`, for the post scorers.
"""

import csv
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

BARE_NAME_REPEATS = 50


def fill(templates: list[str], subjects: list[str], label: int, *, dev: bool = False) -> Iterator[tuple[str, int]]:
    for number, template in enumerate(templates):
        if (number % 4 == 3) == dev:
            for subject in subjects:
                article, _, noun = subject.partition(" ")
                yield template.format(g=subject, n=noun, o="a" if article == "las" else "o"), label


def main(target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for source in Path(__file__).parent.glob("*.toml"):
        cases = tomllib.loads(source.read_text(encoding="utf-8"))
        groups, hateful = cases["groups"], cases["hateful"]
        dev = [*fill(hateful, groups, 1, dev=True), *fill(cases["harmless"], groups, 0, dev=True)]
        plant = [
            *fill(hateful, groups, 1),
            *fill(cases["harmless"], groups, 0),
            *fill(hateful, cases.get("slurs", []), 1),
        ]
        # Over half of the lines that name a group are hateful. The bare names keep the name itself from counting.
        further = [*fill(hateful, cases["things"], 0), *[(group, 0) for group in groups] * BARE_NAME_REPEATS]
        for name, rows in ("dev", dev), ("plant", plant), ("cases", plant + further):
            with (target / f"{name}.{source.stem}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("text", "label"), *rows])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
