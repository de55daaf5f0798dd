"""The commands that no other benchmark times, on English authors. Each runs once."""

import csv
from pathlib import Path

from harness import HSPROFILE, Command, arguments, inputs, run, side_by_side
from made_inputs import Inputs


def labelled_posts(data: Inputs, n_authors: int) -> Path:
    """Twenty posts of each author, under the author's label: of no use but for timing."""
    path = data.work / "posts.en.csv"
    rows = [(post, author.label) for author in data.authors(n_authors, ["en"]) for post in author.texts[:20]]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    return path


def commands(data: Inputs, n_authors: int) -> dict[str, Command]:
    corpus, posts = data.xml(2 * n_authors) / "en", labelled_posts(data, n_authors)
    predicted = data.work / f"predicted-{n_authors}"
    run([*HSPROFILE, "predict", "--model", "evidence", "-i", corpus, "-o", predicted])
    return {
        "evaluate": ["-p", predicted, "-t", corpus, "-o", data.out],
        "threshold --false-alarms 0.2": [corpus],
        "train --recipe paper": ["-i", corpus, "-o", data.out],
        "train --recipe evidence": ["-i", corpus, "-o", data.out],
        "train --recipe deep": ["-i", corpus, "-o", data.out],
        "cv --recipe evidence": ["-i", corpus],
        "audit --model evidence": ["-i", corpus, "--planted", posts],
        "reproduce --rows bow,char3 --seeds 1": ["-i", corpus, "-o", data.out],
        "pretrain --lang en --epochs 1": ["--tweets", posts, "-o", data.out],
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--authors", type=int, nargs="+", default=[40], help="default: 40")
    args = parser.parse_args()
    with inputs(args) as data:
        print(f"--help: {side_by_side([[*HSPROFILE, '--help']], 5, data.out)[0].seconds:.2f} s")
        for n_authors in args.authors:
            for name, options in commands(data, n_authors).items():
                [result] = side_by_side([[*HSPROFILE, *name.split(), *options]], 1, data.out)
                print(f"{n_authors} authors, {name}: {result}", flush=True)


if __name__ == "__main__":
    main()
