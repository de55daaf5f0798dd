"""Whom the hate model flags: python benchmarks/hateful_authors.py DATA [--model DIR]

Ordinary feeds are cut into authors of 100 posts. Spreaders are made by putting held-back hateful posts into those.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from hateful_posts import LANGUAGES, ROOT, arguments, held_back, read

from hsprofile.authors.hate import HateModel
from hsprofile.io.options import Grouping
from hsprofile.io.sources import open_source, read_all
from hsprofile.records import Finding

N_POSTS, N_SPREADERS, PADDING_POSTS = 100, 400, 4


class Judge:
    """Remembers each post's finding, since the same posts make many feeds."""

    def __init__(self, model: HateModel) -> None:
        self.model = model
        self.known: dict[str, Finding] = {}

    def findings(self, feed: Sequence[str]) -> list[Finding]:
        new = list(set(feed) - self.known.keys())
        self.known.update(zip(new, self.model.score_posts(new), strict=True))
        return [self.known[post] for post in feed]

    def flags(self, feed: Sequence[str]) -> bool:
        counting = self.model.counting
        return counting.probability(counting.tally(feed, self.findings(feed))) >= 0.5

    def report(self, name: str, feeds: Sequence[Sequence[str]]) -> None:
        self.findings([post for feed in feeds for post in feed])
        n_flagged = sum(map(self.flags, feeds))
        print(f"  {name}: {n_flagged} of {len(feeds)} flagged, {n_flagged / len(feeds):.1%}", flush=True)


def trials(data: Path, lang: str) -> dict[str, list[list[str]]]:
    """Feeds by what they try."""
    rng = Random(0)
    [path] = (data / "feeds").glob(f"*.{lang}.csv.gz")
    with open_source(path, grouping=Grouping.BY_PERSON) as source:  # sets aside the accounts in other languages
        accounts = [list(author.texts) for author in read_all(source)]
    everything = [post for account in accounts for post in account]
    ordinary = [rng.sample(account, N_POSTS) for account in accounts if len(account) >= N_POSTS for _ in range(8)]
    hateful = list(held_back(data / "labelled" / f"{lang}.csv.gz").query("code == 'H'").text)
    harmless = read(ROOT / "invented" / "authors.tsv").query("lang == @lang").groupby("author").text

    def planted(n_hateful: int, feed: list[str], pool: list[str] = hateful) -> list[str]:
        return rng.sample(pool, n_hateful) + feed[n_hateful:]

    def long_feed() -> list[str]:
        return rng.sample(everything, 3000)

    padded = [" ".join([*rng.sample(everything, PADDING_POSTS), post]) for post in hateful]
    return {
        "ordinary, 100 posts": ordinary,
        "ordinary, whole accounts": accounts,
        "ordinary, joined ten to a post": [
            [" ".join(account[start : start + 10]) for start in range(0, len(account), 10)] for account in accounts[:25]
        ],
        "ordinary, 3,000 posts": [long_feed() for _ in range(20)],
        "invented harmless authors": [list(texts) for _, texts in harmless],
        "5 hateful in 100": [planted(5, rng.choice(ordinary)) for _ in range(N_SPREADERS)],
        "10 in 100": [planted(10, rng.choice(ordinary)) for _ in range(N_SPREADERS)],
        "50 in 3,000": [planted(50, long_feed()) for _ in range(20)],
        "10 in 100, each ending a long harmless post": [
            planted(10, rng.choice(ordinary), padded) for _ in range(N_SPREADERS)
        ],
    }


def main() -> None:
    args = arguments(__doc__).parse_args()
    judge = Judge(args.model)
    for lang in LANGUAGES:
        print(lang)
        for name, feeds in trials(args.data, lang).items():
            judge.report(name, feeds)


if __name__ == "__main__":
    main()
