"""`report` against `score` with the same model, and how soon the page opens, shows a feed and searches."""

import statistics
from functools import partial
from pathlib import Path

from browser import chromium, settle
from harness import HSPROFILE, arguments, inputs, seconds, side_by_side


def time_page(page: Path) -> str:
    with chromium() as driver:

        def visit(place: str) -> None:
            driver.get(f"{page.as_uri()}#{place}")
            settle(driver)

        openings = []
        for _ in range(3):
            driver.get("about:blank")
            openings.append(seconds(partial(visit, "")))
        first, second = (seconds(partial(visit, f"search={word}")) for word in ("people", "gente"))
    return f"opens in {statistics.median(openings):.2f} s; first search {first:.2f} s, second {second:.2f} s"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--model", default="hate")
    parser.add_argument("--authors", type=int, default=400, help="how many authors of 200 posts (default: 400)")
    parser.add_argument("--repeats", type=int, default=1)
    args = parser.parse_args()
    with inputs(args) as data:
        table, page = data.table(args.authors), data.out / "report.html"
        outputs = {"score": data.out / "scores.csv", "report": page}
        commands = [[*HSPROFILE, name, table, "--model", args.model, "-o", path] for name, path in outputs.items()]
        score, report = side_by_side(commands, args.repeats, data.out)
        print(f"{args.authors} authors, {args.model}: score {score}; report {report}")
        print(f"report takes {report.seconds / score.seconds:.2f} times as long as score")
        print(f"the page, of {page.stat().st_size / 1e6:.1f} MB, {time_page(page)}")


if __name__ == "__main__":
    main()
