"""The evidence model against the task's n-gram baselines, as whole processes and as loaded models."""

import statistics
import sys
from functools import partial

import joblib
from harness import ROOT, arguments, inputs, seconds, side_by_side

import hsprofile


def main() -> None:
    args = arguments(__doc__, peer=True).parse_args()
    with inputs(args) as data:
        files = [data.peer(args.peer, kind) for kind in ("word", "char")]
        for n_authors, repeats in (200, 5), (4000, 3):
            source, one_core = data.xml(n_authors), ["taskset", "-c", "0"]
            ours = [sys.executable, ROOT / "predict.py", "--model", "evidence", "-i", source, "-o", data.out]
            word, char = ([sys.executable, args.peer, "predict", file, source, data.out] for file in files)
            runs = side_by_side([ours, word, [*one_core, *ours], [*one_core, *word]], repeats, data.out)
            [slowest] = side_by_side([char], 1, data.out)
            pairs = {"word": runs[:2], "word, one core": runs[2:], "char": [runs[0], slowest]}
            for name, (mine, theirs) in pairs.items():
                print(f"{n_authors} authors, {name}: {mine} against {theirs}: {theirs.seconds / mine.seconds:.1f}x")

        model, peer = hsprofile.load("evidence"), joblib.load(files[0])
        mine_s, their_s = [], []
        for author in data.authors(100):
            mine_s.append(seconds(partial(model.score, [author.texts], author.lang)))
            their_s.append(seconds(partial(peer[author.lang].predict, ["\n".join(author.texts)])))
        mine_ms, their_ms = 1000 * statistics.median(mine_s), 1000 * statistics.median(their_s)
        print(f"one new author, loaded model: {mine_ms:.1f} ms against the word peer's {their_ms:.1f} ms")


if __name__ == "__main__":
    main()
