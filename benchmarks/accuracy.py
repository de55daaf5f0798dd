"""What `hsprofile cv` does not measure: the baselines, and the authors whose posts the post classifier never saw."""

from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from harness import arguments, inputs
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict

from hsprofile.evaluation.crossval import Folds
from hsprofile.io.sources import labelled_feeds
from hsprofile.uncertainty import mean_and_spread


def held_out_apart(predictions: Path, labelled: Path) -> None:
    """`predictions` is what `hsprofile cv -o` wrote."""
    for lang, authors in pd.read_csv(predictions, dtype={"author": str}).groupby("lang"):
        coded = pd.read_csv(labelled / f"{lang}.csv.gz", dtype=str)
        unseen = authors.author.isin(coded.query("fold == '0'").author)
        for name, part in ("held out", authors[unseen]), ("seen", authors[~unseen]):
            accuracy, auc = (part.label == part.truth).mean(), roc_auc_score(part.truth, part.probability)
            print(f"{predictions.name}, {lang}, {len(part)} {name}: accuracy {accuracy:.3f}, AUC {auc:.3f}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--apart", type=Path, nargs="+", help="files from `hsprofile cv -o`, instead of the baselines")
    args = parser.parse_args()
    if args.apart:
        for predictions in args.apart:
            held_out_apart(predictions, args.corpus.parent / "labelled")
        return
    with inputs(args) as data:
        for kind in "word", "char":
            pipelines = joblib.load(data.peer(kind))
            for lang, (feeds, labels) in labelled_feeds(data.real).items():
                texts = ["\n".join(feed) for feed in feeds]
                splitters = Folds().splitters().values()  # those of `hsprofile cv`
                guesses = np.array(
                    [cross_val_predict(pipelines[lang], texts, labels, cv=cv, n_jobs=-1) for cv in splitters]
                )
                print(f"{kind}, {lang}: {mean_and_spread((guesses == labels).mean(1))}", flush=True)


if __name__ == "__main__":
    main()
