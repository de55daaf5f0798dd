"""hsprofile beside its peers, as whole processes that take turns. Each time is a median."""

import os
import sys
from collections.abc import Callable
from functools import partial

import toxic_bert
from harness import HSPROFILE, ROOT, Command, arguments, inputs, side_by_side
from made_inputs import Inputs

Rivals = tuple[Command, Command]


def against_baseline(model: str, kind: str, n_authors: int, data: Inputs) -> Rivals:
    corpus = data.xml(n_authors)
    ours = [sys.executable, ROOT / "predict.py", "--model", model, "-i", corpus, "-o", data.out]
    return ours, [sys.executable, ROOT / "benchmarks/baselines.py", "predict", data.peer(kind), corpus, data.out]


def against_toxic_bert(batch_size: int, n_authors: int, data: Inputs) -> Rivals:
    """In English, which is all that the peer reads. Its weights are fetched before anything is timed."""
    from huggingface_hub import snapshot_download

    snapshot_download(toxic_bert.MODEL, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    posts, output = data.table(n_authors, ["en"]), data.work / "posts.csv"
    theirs = ["env", "HF_HUB_OFFLINE=1", sys.executable, toxic_bert.__file__, posts, output, batch_size]
    return [*HSPROFILE, "posts", posts, "-o", output], theirs


# Each row's rivals, and its number of authors.
ROWS: dict[str, tuple[Callable[[int, Inputs], Rivals], int]] = {
    "evidence": (partial(against_baseline, "evidence", "word"), 200),
    "evidence-large": (partial(against_baseline, "evidence", "word"), 4000),
    "hate": (partial(against_baseline, "hate", "char"), 400),
    "deep": (partial(against_baseline, "deep", "char"), 400),
    "paper": (partial(against_baseline, "paper", "char"), 400),
    "posts": (partial(against_toxic_bert, 1), 20),
    "posts-batched": (partial(against_toxic_bert, 32), 20),
}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rows", nargs="+", choices=[*ROWS, "all"], default=["evidence"], help="default: evidence")
    parser.add_argument("--one-core", action="store_true", help="keep both rivals to one core")
    parser.add_argument("--repeats", type=int, default=3, help="default: 3")
    parser.add_argument("--authors", type=int, help="instead of each row's own number")
    args = parser.parse_args()
    if args.one_core:
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # the rivals inherit it
    print(f"cores: {len(os.sched_getaffinity(0))}; runs of each: {args.repeats}")
    with inputs(args) as data:
        for name in ROWS if "all" in args.rows else args.rows:
            rivals, usual_size = ROWS[name]
            n_authors = args.authors or usual_size
            ours, theirs = side_by_side(rivals(n_authors, data), args.repeats, data.out)
            ratio = theirs.seconds / ours.seconds
            print(f"{name}, {n_authors} authors: {ours} against {theirs}: {ratio:.2f}x", flush=True)


if __name__ == "__main__":
    main()
