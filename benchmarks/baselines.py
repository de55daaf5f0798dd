"""The organisers' two baselines for the task, on stock scikit-learn, as a participant would run them.

    python benchmarks/baselines.py train word|char CORPUS FILE
    python benchmarks/baselines.py predict FILE IN OUT

`word` is TF-IDF over word 1- to 3-grams with a linear SVM. `char` is TF-IDF over character 2- to 6-grams with logistic
regression. Each reads an author's posts as one text. Nothing here comes from hsprofile, and `predict` imports only
what it needs, so that its time is the baseline's own.
"""

import sys
from pathlib import Path
from typing import Any

import joblib
from lxml import etree

NGRAM_LENGTHS = {"word": (1, 3), "char": (2, 6)}


def read_feeds(folder: Path) -> dict[str, str]:
    """Each author's posts, as one text."""
    feeds = {}
    for path in sorted(folder.glob("*.xml")):
        documents = etree.parse(path).iter("document")
        feeds[path.stem] = "\n".join(document.text or "" for document in documents)
    return feeds


def pipeline(kind: str) -> Any:
    """An unfitted baseline for one language."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    ngrams = TfidfVectorizer(analyzer=kind, ngram_range=NGRAM_LENGTHS[kind], min_df=2, sublinear_tf=True)
    if kind == "word":
        return make_pipeline(ngrams, LinearSVC(random_state=0))
    return make_pipeline(ngrams, LogisticRegression(C=100, solver="liblinear", dual=True, random_state=0))


def train(kind: str, corpus: Path, file: Path) -> None:
    """Save a fitted pipeline for each language of a PAN corpus."""
    pipelines = {}
    for truth in sorted(corpus.glob("*/truth.txt")):
        labels = dict(line.split(":::")[:2] for line in truth.read_text().split())
        feeds = read_feeds(truth.parent)
        pipelines[truth.parent.name] = pipeline(kind).fit(list(feeds.values()), [labels[author] for author in feeds])
    joblib.dump(pipelines, file)


def predict(file: Path, corpus: Path, output: Path) -> None:
    """Write PAN's predictions."""
    for lang, fitted in joblib.load(file).items():
        if feeds := read_feeds(corpus / lang):
            (output / lang).mkdir(parents=True, exist_ok=True)
            for author, label in zip(feeds, fitted.predict(list(feeds.values())), strict=True):
                (output / lang / f"{author}.xml").write_text(f'<author id="{author}" lang="{lang}" type="{label}"/>')


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["train", "word" | "char" as kind, corpus, file]:
            train(kind, Path(corpus), Path(file))
        case ["predict", file, corpus, output]:
            predict(Path(file), Path(corpus), Path(output))
        case _:
            sys.exit(__doc__)
