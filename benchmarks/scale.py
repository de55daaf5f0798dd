"""How time and memory grow, a table of 10 million posts, and one Dask worker against two."""

import json
import sys
from contextlib import ExitStack

from distributed import Client
from harness import HSPROFILE, Inputs, arguments, inputs, side_by_side, start


def growth(data: Inputs) -> None:
    for model, sizes in ("evidence", (1000, 10_000)), ("paper", (200, 2000)):
        commands = [[*HSPROFILE, "predict", "--model", model, "-i", data.xml(n), "-o", data.out] for n in sizes]
        small, large = side_by_side(commands, 1, data.out)
        ratios = f"{large.seconds / small.seconds:.1f}x the time, {large.megabytes / small.megabytes:.2f}x the memory"
        print(f"{model}, {sizes[0]} to {sizes[1]} authors: {small} to {large}: {ratios}", flush=True)


def table(data: Inputs) -> None:
    [result] = side_by_side([[*HSPROFILE, "score", data.table(50_000), "-o", data.out / "scores.csv"]], 1, data.out)
    print(f"10 million posts, {data.table(50_000).stat().st_size / 1e6:.0f} MB of CSV: {result}", flush=True)


def cluster(data: Inputs) -> None:
    (file := data.work / "scheduler.json").unlink(missing_ok=True)
    local = ["--scheduler-file", file, "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    dask = ["env", "OMP_NUM_THREADS=1", sys.executable, "-m", "dask"]
    with ExitStack() as stack:
        stack.callback(start([*dask, "scheduler", "--port", 0, *local]).kill)
        client, times = stack.enter_context(Client(scheduler_file=str(file))), []  # type: ignore[no-untyped-call]
        command = [*HSPROFILE, "predict", "--model", "evidence", "-o", data.out]
        command += ["--scheduler", json.loads(file.read_text())["address"], "-i"]
        for n_workers in 1, 2:
            stack.callback(start([*dask, "worker", "--nthreads", 1, "--no-nanny", *local]).kill)
            client.wait_for_workers(n_workers)
            _, result = side_by_side(
                [[*command, data.xml(n)] for n in (1000, 10_000)], 1, data.out
            )  # the first warms up
            times.append(result.seconds)
    print(f"10,000 authors: one worker {times[0]:.1f} s, two {times[1]:.1f} s: {times[0] / times[1]:.2f}x")


def main() -> None:
    parts = {part.__name__: part for part in (growth, table, cluster)}
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    with inputs(args) as data:
        for name in [args.only] if args.only else parts:
            parts[name](data)


if __name__ == "__main__":
    main()
