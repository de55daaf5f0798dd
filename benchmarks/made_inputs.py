"""Inputs of any size, made from a corpus. No post occurs twice in one, so no cache can flatter a timing."""

import csv
import random
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

import baselines
from lxml import etree

from hsprofile.io.sources import open_source, read_all
from hsprofile.records import Author

BOTH = ("en", "es")
_POSTS_PER_AUTHOR = 200


class Inputs:
    """Authors of 200 posts each, taken from each language in turn. What is made is kept in `work`."""

    def __init__(self, corpus: Path, work: Path) -> None:
        self.corpus, self.work, self.out = corpus, work, work / "out"
        with open_source(corpus, labels=True) as source:
            self.real = read_all(source)

    def authors(self, n_authors: int, languages: Sequence[str] = BOTH) -> Iterator[Author]:
        """Real ones if there are enough, with a spliced post in place of each repeat. Otherwise all are spliced."""
        real = {lang: [author for author in self.real if author.lang == lang] for lang in languages}
        spliced = {lang: _spliced_posts(authors, lang) for lang, authors in real.items()}
        enough = n_authors <= len(languages) * min(map(len, real.values()))
        seen: set[str] = set()
        for number in range(n_authors):
            place, turn = divmod(number, len(languages))
            lang = languages[turn]
            if enough:
                author = real[lang][place]
                yield replace(author, texts=tuple(_unrepeated(author.texts, seen, spliced[lang])))
            else:
                posts = tuple(next(spliced[lang]) for _ in range(_POSTS_PER_AUTHOR))
                yield Author(f"made{number}", lang, posts, label=str(place % 2))

    def peer(self, kind: str) -> Path:
        """The file of a baseline trained on the corpus: a scikit-learn pipeline for each language."""
        path = self.work / kind
        if not path.exists():
            baselines.train(kind, self.corpus, path)
        return path

    def xml(self, n_authors: int) -> Path:
        """A PAN corpus, with its truth."""
        folder = self.work / f"xml-{n_authors}"
        if not folder.exists():
            for author in self.authors(n_authors):
                _add_to_corpus(author, folder / author.lang)
        return folder

    def table(self, n_authors: int, languages: Sequence[str] = BOTH) -> Path:
        """A CSV file with one post a row."""
        path = self.work / f"table-{n_authors}-{'-'.join(languages)}.csv"
        if not path.exists():
            with path.open("w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(["author", "lang", "text"])
                for author in self.authors(n_authors, languages):
                    writer.writerows((author.id, author.lang, post) for post in author.texts)
        return path


def _spliced_posts(authors: Sequence[Author], lang: str) -> Iterator[str]:
    """Halves of two real posts, around a word that no other post has: more new words than real feeds bring."""
    rng = random.Random(0)
    posts = [post.split() for author in authors for post in author.texts]
    for serial in count():
        one, other = rng.choices(posts, k=2)
        letters = (string.ascii_lowercase[serial // 26**place % 26] for place in range(5))
        yield " ".join([*one[: len(one) // 2], "".join(letters) + lang[-1], *other[len(other) // 2 :]])


def _unrepeated(posts: Sequence[str], seen: set[str], substitutes: Iterator[str]) -> Iterator[str]:
    for post in posts:
        yield next(substitutes) if post in seen else post
        seen.add(post)


def _add_to_corpus(author: Author, folder: Path) -> None:
    root = etree.Element("author", lang=author.lang)
    documents = etree.SubElement(root, "documents")
    for post in author.texts:
        etree.SubElement(documents, "document").text = post
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{author.id}.xml").write_bytes(etree.tostring(root, encoding="utf-8"))
    with (folder / "truth.txt").open("a") as truth:
        truth.write(f"{author.id}:::{author.label}\n")
