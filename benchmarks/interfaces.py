"""`score`, `report` and the Python API on 1, 200 and 10,000 authors."""

from functools import partial

from harness import HSPROFILE, arguments, inputs, seconds, side_by_side

import hsprofile


def main() -> None:
    with inputs(arguments(__doc__).parse_args()) as data:
        model = hsprofile.load("evidence")
        for n_authors, repeats in (1, 5), (200, 5), (10_000, 3):
            commands = {
                "score, XML": ["score", data.xml(n_authors), "-o", data.out / "scores.csv"],
                "score, CSV": ["score", data.table(n_authors), "-o", data.out / "scores.csv"],
                "report": ["report", data.table(n_authors), "-o", data.out / "report.html"],
            }
            runs = side_by_side([[*HSPROFILE, *command] for command in commands.values()], repeats, data.out)
            for name, result in zip(commands, runs, strict=True):
                print(f"{n_authors} authors, {name}: {result}")
            print(f"{n_authors} authors, the page: {(data.out / 'report.html').stat().st_size / 1e6:.2f} MB")
            authors = list(data.authors(n_authors))
            feeds = {lang: [author.texts for author in authors if author.lang == lang] for lang in model.profilers}
            spent = sum(seconds(partial(model.score, each, lang)) for lang, each in feeds.items())
            print(f"{n_authors} authors, API: {spent:.3f} s", flush=True)


if __name__ == "__main__":
    main()
