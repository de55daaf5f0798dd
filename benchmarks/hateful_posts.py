"""How well the post classifier finds hateful posts: python benchmarks/hateful_posts.py DATA [--model DIR] [--audit]"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from hsprofile.authors.hate import HateModel
from hsprofile.posts.classifier import PostClassifier
from hsprofile.posts.labels import KINDS, TARGETS
from hsprofile.posts.reader import OPEN

ROOT = Path(__file__).resolve().parents[1]
LANGUAGES = "en", "es"


def read(path: Path) -> pd.DataFrame:
    separator, quoting = ("\t", 3) if ".tsv" in path.suffixes else (",", 0)
    return pd.read_csv(path, sep=separator, quoting=quoting, dtype=str, keep_default_na=False)


def held_back(path: Path) -> pd.DataFrame:
    return read(path).query("fold == '0'").reset_index(drop=True)


def with_findings(classifier: PostClassifier, posts: pd.DataFrame) -> pd.DataFrame:
    found = pd.DataFrame(classifier.findings(list(posts.text)))
    return posts.join(found.rename(columns={"target": "found_target"}))


def shares(posts: pd.DataFrame, by: str) -> str:
    return ", ".join(f"{name} {group.hateful.mean():.1%} of {len(group)}" for name, group in posts.groupby(by))


def coded(classifier: PostClassifier, name: str, posts: pd.DataFrame) -> None:
    posts = with_findings(classifier, posts)
    clear, hateful = posts.query("code != 'G'"), posts.query("code == 'H'")
    print(name)
    print(
        f"  H against all but G: average precision {average_precision_score(clear.code == 'H', clear.probability):.3f}"
    )
    print(f"  precision {(clear[clear.hateful].code == 'H').mean():.3f}, recall {hateful.hateful.mean():.3f}")
    print(f"  called hateful, by code: {shares(posts, 'code')}")
    print(f"  H found, by target: {shares(hateful, 'target')}")
    found = hateful[hateful.hateful]
    print(f"  target right {(found.found_target == found.target.map(TARGETS)).mean():.1%} of those found")
    print(f"  kind right {(posts.kind == posts.code.map(KINDS)).mean():.1%}")
    print(f"  abuse AUC {roc_auc_score(posts.code.isin(list('HGO')), posts.abusive):.3f}")

    whole = replace(classifier, gate=OPEN, reader=replace(classifier.reader, gate=OPEN))
    would_find = posts[[finding.hateful for finding in whole.findings(list(posts.text))]]
    screened = classifier.screen.logits(list(would_find.text))[:, 0] >= classifier.gate
    print(f"  of what the whole network finds, the screen keeps {screened.mean():.1%}, ", end="")
    print(f"and both shortcuts {would_find.hateful.mean():.1%}")


def ordinary(classifier: PostClassifier, path: Path) -> None:
    posts = with_findings(classifier, read(path))
    passed = np.mean(classifier.screen.logits(list(posts.text))[:, 0] >= classifier.gate)
    print(f"{path.name}: {posts.hateful.mean():.2%} called hateful, mean probability {posts.probability.mean():.4f}")
    print(f"  mean probability of abuse {posts.abusive.mean():.3f}; the screen passes {passed:.1%}")


def audit(classifier: PostClassifier, data: Path) -> None:
    for lang in LANGUAGES:
        cases = read(data / "audit" / f"hatecheck.{lang}.csv").rename(columns={"test_case": "text"})
        cases = with_findings(classifier, cases)
        is_hate = cases.label_gold == "hateful"
        accuracy, auc = (cases.hateful == is_hate).mean(), roc_auc_score(is_hate, cases.probability)
        print(
            f"HateCheck {lang}: accuracy {accuracy:.3f}, AUC {auc:.3f}; called hateful: {shares(cases, 'label_gold')}"
        )
        print(f"  by functionality: {shares(cases, 'functionality')}")
        print(f"  hate found, by target: {shares(cases[is_hate], 'target_ident')}")
    pairs = [line.split("\t") for line in (data / "audit" / "dialect-templates.en.tsv").read_text().splitlines()]
    for name, phrases in zip(("African-American", "Standard American"), zip(*pairs, strict=True), strict=True):
        print(f"{name} English phrases called hateful: {sum(each.hateful for each in classifier.findings(phrases))}")


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that docs/training.md describes")
    parser.add_argument("--model", default="hate", type=HateModel.open)
    return parser


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--audit", action="store_true", help="HateCheck and dialect instead: for finished models only")
    args = parser.parse_args()
    if args.audit:
        audit(args.model.classifier, args.data)
        return
    for lang in LANGUAGES:
        coded(args.model.classifier, f"real, {lang}", held_back(args.data / "labelled" / f"{lang}.csv.gz"))
        coded(args.model.classifier, f"invented, {lang}", held_back(ROOT / "invented" / f"posts.{lang}.tsv"))
    for path in sorted((args.data / "feeds").iterdir()):
        ordinary(args.model.classifier, path)


if __name__ == "__main__":
    main()
