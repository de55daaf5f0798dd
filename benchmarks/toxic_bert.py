"""Detoxify's English model in a transformers pipeline on the CPU: the peer of `hsprofile posts`.

    python benchmarks/toxic_bert.py POSTS.csv OUT.csv [BATCH_SIZE]

Without a batch size, the pipeline runs as it comes. With one, posts of like length share a batch, which is faster.
"""

import csv
import sys
from pathlib import Path

MODEL = "unitary/toxic-bert"


def main(source: Path, output: Path, batch_size: int) -> None:
    from transformers import pipeline

    with source.open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: len(row["text"]))
    classify = pipeline("text-classification", model=MODEL, device="cpu")
    findings = classify([row["text"] for row in rows], batch_size=batch_size, truncation=True)
    with output.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["author", "text", "label", "score"])
        for row, finding in zip(rows, findings, strict=True):
            writer.writerow([row["author"], row["text"], finding["label"], finding["score"]])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 1)
