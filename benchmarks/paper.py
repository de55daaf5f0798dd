"""The paper model against a straightforward rendering, and User2Vec's grid against separate fits."""

import sys
from typing import Any

from harness import ROOT, arguments, inputs, seconds, side_by_side
from straightforward import user_vector

from hsprofile.authors.task_model import TaskModel
from hsprofile.paper.hinge import fit_users
from hsprofile.paper.reproduction.table import GRID
from hsprofile.paper.tokens import sentences


def main() -> None:
    with inputs(arguments(__doc__).parse_args()) as data:
        ours = [sys.executable, ROOT / "predict.py", "-o", data.out, "-i"]
        plain = [sys.executable, ROOT / "benchmarks/straightforward.py", data.xml(200), data.out]
        mine, theirs, everyone = side_by_side([[*ours, data.xml(200)], plain, [*ours, data.xml(400)]], 1, data.out)
        print(f"200 authors: {mine} against {theirs}: {theirs.seconds / mine.seconds:.1f}x\n400 authors: {everyone}")

        block: Any = TaskModel.open("paper").profilers["en"].blocks["user2vec-elmo"]
        feeds = [sentences(author.texts, "en") for author in data.real[:8]]
        pairs = [block.pairs(posts, block.encoder_.word_vectors(posts)) for posts in feeds]
        user_vector(pairs[0], *GRID[0])  # torch's first optimiser step pays for its imports
        together = seconds(lambda: fit_users(pairs, GRID))
        apart = seconds(lambda: [user_vector(author, *setting) for author in pairs for setting in GRID])
        print(f"grid, 8 authors: {together:.2f} s against {apart:.2f} s: {together / apart:.2f} of the cost")


if __name__ == "__main__":
    main()
