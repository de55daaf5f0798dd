"""Write the invented cases as `text,label` files: python cases/expand.py FOLDER

One template in four goes to `dev.<lang>.csv` and is never trained on. The rest make `cases.<lang>.csv`.
"""

import csv
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

BARE_NAME_REPEATS = 50


def fill(templates: list[str], subjects: list[str], label: int, *, dev: bool) -> Iterator[tuple[str, int]]:
    for number, template in enumerate(templates):
        if (number % 4 == 3) == dev:
            for subject in subjects:
                article, _, noun = subject.partition(" ")
                yield template.format(g=subject, n=noun, o="a" if article == "las" else "o"), label


def main(target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for source in Path(__file__).parent.glob("*.toml"):
        cases = tomllib.loads(source.read_text(encoding="utf-8"))
        for name, dev in ("cases", False), ("dev", True):
            rows = [*fill(cases["hateful"], cases["groups"], 1, dev=dev)]
            rows += fill(cases["harmless"], cases["groups"], 0, dev=dev)
            if not dev:
                rows += fill(cases["hateful"], cases.get("slurs", []), 1, dev=dev)
                rows += fill(cases["hateful"], cases["things"], 0, dev=dev)
                # Over half of the lines that name a group are hateful. This keeps the name itself from counting.
                rows += [(group, 0) for group in cases["groups"]] * BARE_NAME_REPEATS
            with (target / f"{name}.{source.stem}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("text", "label"), *rows])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
