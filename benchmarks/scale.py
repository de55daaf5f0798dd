"""How time and memory grow at ten times the authors, a table of 10 million posts, and one Dask worker against two."""

import json
import sys
from contextlib import ExitStack

from harness import HSPROFILE, arguments, inputs, side_by_side, start
from made_inputs import Inputs

# A few seconds' work for each model.
SMALL = {"evidence": 1000, "hate": 200, "deep": 200, "paper": 200}


def growth(data: Inputs, model: str, n_authors: int) -> None:
    command = [*HSPROFILE, "predict", "--model", model, "-o", data.out, "-i"]
    small, large = side_by_side([[*command, data.xml(n)] for n in (n_authors, 10 * n_authors)], 1, data.out)
    ratios = f"{large.seconds / small.seconds:.1f}x the time, {large.megabytes / small.megabytes:.2f}x the memory"
    print(f"{model}, {n_authors} authors and ten times as many: {small} to {large}: {ratios}", flush=True)


def table(data: Inputs, model: str, n_authors: int) -> None:
    posts = data.table(50 * n_authors)
    command = [*HSPROFILE, "score", posts, "--model", model, "-o", data.out / "scores.csv"]
    [result] = side_by_side([command], 1, data.out)
    print(f"{model}, {50 * n_authors:,} authors in {posts.stat().st_size / 1e6:.0f} MB of CSV: {result}", flush=True)


def cluster(data: Inputs, model: str, n_authors: int) -> None:
    from distributed import Client

    file = data.work / "scheduler.json"
    file.unlink(missing_ok=True)
    local = ["--scheduler-file", file, "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    dask = ["env", "OMP_NUM_THREADS=1", sys.executable, "-m", "dask"]
    warm_up, timed, times = data.xml(n_authors), data.xml(10 * n_authors), []
    with ExitStack() as stack:
        stack.callback(start([*dask, "scheduler", "--port", 0, *local]).kill)
        client = stack.enter_context(Client(scheduler_file=str(file)))  # type: ignore[no-untyped-call]
        address = json.loads(file.read_text())["address"]
        command = [*HSPROFILE, "predict", "--model", model, "-o", data.out, "--scheduler", address, "-i"]
        for n_workers in 1, 2:
            stack.callback(start([*dask, "worker", "--nthreads", 1, "--no-nanny", *local]).kill)
            client.wait_for_workers(n_workers)
            _, result = side_by_side([[*command, warm_up], [*command, timed]], 1, data.out)
            times.append(result.seconds)
    one, two = times
    print(f"{model}, {10 * n_authors:,} authors: one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f}x", flush=True)


def main() -> None:
    parts = {"growth": growth, "table": table, "cluster": cluster}
    parser = arguments(__doc__)
    parser.add_argument("--part", choices=parts, default="growth", help="default: growth")
    parser.add_argument(
        "--models", nargs="+", choices=SMALL, default=["evidence", "hate"], help="default: evidence hate"
    )
    parser.add_argument("--authors", type=int, help="the small size, which each part multiplies (default: by model)")
    args = parser.parse_args()
    with inputs(args) as data:
        for model in args.models:
            parts[args.part](data, model, args.authors or SMALL[model])


if __name__ == "__main__":
    main()
