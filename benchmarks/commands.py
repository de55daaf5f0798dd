"""The commands that no other benchmark times, each on 20 and on 200 authors' worth of English."""

import csv

from harness import HSPROFILE, arguments, inputs, run, side_by_side


def main() -> None:
    with inputs(arguments(__doc__).parse_args()) as data:
        print(f"--help: {side_by_side([[*HSPROFILE, '--help']], 5, data.out)[0].seconds:.2f} s")
        for n_authors in 20, 200:
            corpus, predicted = data.xml(2 * n_authors) / "en", data.work / f"predicted-{n_authors}"
            run([*HSPROFILE, "predict", "--model", "evidence", "-i", corpus, "-o", predicted])
            with (posts := data.work / "posts.en.csv").open("w", encoding="utf-8", newline="") as file:
                rows = ((post, author.label) for author in data.real[:n_authors] for post in author.texts[:20])
                csv.writer(file).writerows([("text", "label"), *rows])
            commands = {
                "evaluate": ["-p", predicted, "-t", corpus, "-o", data.out],
                "train --recipe paper": ["-i", corpus, "-o", data.out],
                "train --recipe evidence": ["-i", corpus, "-o", data.out],
                "cv --recipe evidence --repeats 1 --folds 4": ["-i", corpus],
                "audit --model evidence": ["-i", corpus, "--planted", posts],
                "reproduce --rows bow,char3 --seeds 1": ["-i", corpus, "-o", data.out],
                "scorers": ["--posts", posts, "-o", data.out],
                "pretrain --lang en --epochs 1": ["--tweets", posts, "-o", data.out],
            }
            for name, options in commands.items():
                [result] = side_by_side([[*HSPROFILE, *name.split(), *options]], 1, data.out)
                print(f"{n_authors} authors, {name}: {result}", flush=True)


if __name__ == "__main__":
    main()
