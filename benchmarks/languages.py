"""How many English and Spanish posts and feeds the identification of languages loses, on inputs marked with theirs."""

import argparse
from collections import Counter
from pathlib import Path

from hsprofile import markdown
from hsprofile.io.author import LANGUAGES
from hsprofile.io.languages.settling import settle, settle_singly
from hsprofile.io.options import Grouping
from hsprofile.io.sources import open_source, read_all
from hsprofile.records import Author

HEADER = [
    "lang",
    "feeds",
    "posts",
    "marked feeds doubted",
    "swapped marks noticed",
    "unmarked feeds right",
    "posts lost in a feed",
    "posts lost alone",
    "alone, taken for the other",
]


def measure(lang: str, authors: list[Author], n_posts: int) -> list[object]:
    """One row of the table. A post is lost if it is taken for neither English nor Spanish."""
    [other] = LANGUAGES.keys() - {lang}
    feeds = [author.texts[:n_posts] for author in authors]
    doubted, noticed = (
        sum(bool(settle(feed, [mark] * len(feed), Grouping.BY_PERSON).objection) for feed in feeds)
        for mark in (lang, other)
    )
    unmarked = [Counter(settle(feed, [""] * len(feed), Grouping.BY_PERSON).langs) for feed in feeds]
    n_right = sum(counts.most_common(1)[0][0] == lang for counts in unmarked)
    in_feeds = sum(unmarked, Counter())
    alone = Counter(found for feed in feeds for found in settle_singly(feed, [""] * len(feed)))
    total = alone.total()
    lost = [total - counts[lang] - counts[other] for counts in (in_feeds, alone)]
    shares = [f"{count:,} ({count / total:.2%})" for count in (*lost, alone[other])]
    return [lang, len(feeds), f"{total:,}", doubted, noticed, n_right, *shares]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="+", help="PAN corpora, or tables with a language column")
    parser.add_argument("--posts", type=int, default=200, help="how many of each feed's posts to use")
    args = parser.parse_args()
    for path in args.inputs:
        with open_source(path) as source:
            authors = read_all(source)
        by_language = {lang: [author for author in authors if author.lang == lang] for lang in LANGUAGES}
        rows = [measure(lang, found, args.posts) for lang, found in by_language.items() if found]
        print(path.name, markdown.table(HEADER, rows), sep="\n")


if __name__ == "__main__":
    main()
