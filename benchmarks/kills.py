"""SIGKILL commands at 50 random moments, and check what they leave and that a rerun finishes."""

import random
import shutil
import time
from collections import Counter
from pathlib import Path

from harness import HSPROFILE, arguments, inputs, run, start

N_KILLS = 50


def contents(target: Path) -> dict[Path, bytes]:
    """Without what an unfinished `predict` leaves at the top of its folder, where the evaluator ignores files."""
    paths = [*target.glob("e?/*")] or [*target.glob("*")] or [target]
    return {path: path.read_bytes() for path in paths if path.is_file() and path.name != "unfinished.txt"}


def main() -> None:
    with inputs(arguments(__doc__).parse_args()) as data:
        shutil.rmtree(data.out, ignore_errors=True)
        commands = {
            "predictions": ["predict", "--model", "evidence", "-i", data.xml(400)],
            "scores.parquet": ["score", "--model", "evidence", data.table(400)],
            "report.html": ["report", data.table(20)],
            "model": ["train", "--recipe", "evidence", "-i", data.xml(40)],
        }
        full = {name: [*HSPROFILE, *command, "-o", data.out / name] for name, command in commands.items()}
        durations = {name: run(command).seconds for name, command in full.items()}
        expected = {name: contents(data.out / name) for name in full}
        rng, kills = random.Random(0), Counter[str]()
        while kills.total() < N_KILLS:
            name = rng.choice(list(full))
            process = start(full[name])
            time.sleep(rng.uniform(0.2, 1) * durations[name])  # nothing is written in the first fifth
            process.kill()
            kills[name] += process.wait() == -9
            assert contents(data.out / name) == expected[name], f"a kill damaged {name}"
        for name, command in full.items():
            run(command)
            assert contents(data.out / name) == expected[name], f"a rerun did not finish {name}"
        assert not [*data.out.rglob("*.partial*"), *data.out.rglob("*.lock"), *data.out.rglob("unfinished.txt")]
        print(f"nothing lost, damaged or left over after {kills.total()} kills: {dict(kills)}")


if __name__ == "__main__":
    main()
