"""`score`, `report`, `posts` and the Python API, on few authors and on many."""

import statistics
from functools import partial

import joblib
from harness import HSPROFILE, arguments, inputs, seconds, side_by_side
from made_inputs import BOTH, Inputs

import hsprofile


def commands(data: Inputs, model: str, n_authors: int, repeats: int) -> None:
    table, page = data.table(n_authors), data.work / "report.html"
    lines = {
        "score, CSV": ["score", table, "-o", data.out / "scores.csv"],
        "score, XML": ["score", data.xml(n_authors), "-o", data.out / "scores.csv"],
        "report": ["report", table, "-o", page],
    }
    if model == "hate":
        lines["posts"] = ["posts", table, "-o", data.out / "posts.csv"]
    runs = side_by_side([[*HSPROFILE, *line, "--model", model] for line in lines.values()], repeats, data.out)
    for name, result in zip(lines, runs, strict=True):
        print(f"{model}, {n_authors} authors, {name}: {result}: {result.seconds / runs[0].seconds:.2f}x the first")
    print(f"{model}, {n_authors} authors, the page: {page.stat().st_size / 1e6:.2f} MB")


def api(data: Inputs, name: str, n_authors: int) -> None:
    model, authors = hsprofile.load(name), list(data.authors(n_authors))
    feeds = {lang: [author.texts for author in authors if author.lang == lang] for lang in BOTH}
    spent = sum(seconds(partial(model.score, feeds[lang], lang)) for lang in BOTH)
    print(f"{name}, {n_authors} authors, Model.score: {spent:.3f} s", flush=True)


def one_at_a_time(data: Inputs, name: str) -> None:
    model, peer = hsprofile.load(name), joblib.load(data.peer("word"))
    ours, explaining, theirs = [], [], []
    for author in data.authors(30):
        ours.append(seconds(partial(model.score, [author.texts], author.lang)))
        explaining.append(seconds(partial(model.explain, author.texts, author.lang)))
        theirs.append(seconds(partial(peer[author.lang].predict, ["\n".join(author.texts)])))
    for call, times in {"Model.score": ours, "Model.explain": explaining, "the word baseline": theirs}.items():
        print(f"{name}, one more author, {call}: {1000 * statistics.median(times):.1f} ms")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--model", default="hate", choices=["hate", "evidence", "deep"], help="default: hate")
    parser.add_argument("--authors", type=int, nargs="+", default=[1, 200], help="default: 1 200")
    parser.add_argument("--repeats", type=int, default=3, help="default: 3")
    args = parser.parse_args()
    with inputs(args) as data:
        for n_authors in args.authors:
            commands(data, args.model, n_authors, args.repeats)
            api(data, args.model, n_authors)
        one_at_a_time(data, args.model)


if __name__ == "__main__":
    main()
