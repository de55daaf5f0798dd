"""From the probabilities of an author's posts to the probability that they repeatedly post hate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hsprofile.authors.copies import originals
from hsprofile.posts.labels import KINDS
from hsprofile.records import Finding

LABELS = "0", "1"  # an ordinary author, and a spreader
MIN_HATEFUL_POSTS = 2  # distinct ones; one post is never enough for a flag
_RATES = np.geomspace(1e-5, 1, 201)  # hits a post
_RISKY_KINDS = KINDS["C"], KINDS["R"]
_WORDS_PER_POST = 25  # a long post has as many chances of a false hit as several short ones


@dataclass(frozen=True, kw_only=True)
class Tally:
    """A feed, counted without its copies."""

    originals: list[int]  # for each post, the position of the first in its group of copies
    hateful: list[int]  # the position of one post from each hateful group
    n_hits: float
    n_posts: int
    n_risky: int


@dataclass(frozen=True, kw_only=True)
class Counting:
    """Weighs an author's hits against those that the post classifier's errors would explain.

    Hits are Poisson: k hits in n posts at the rate r have the likelihood (r n)^k exp(-r n). An ordinary author's rate
    is log-normal around `usual_rate`, because some ways of writing draw far more false hits than others. It is higher
    where a feed has unusually many risky posts: counter-speech and in-group slang, on which most errors fall. A
    spreader's rate adds to that one of their own, log-uniform from `least_rate` up.
    """

    no_hit: float = 0.25  # a post's weight as a hit rises in a line from this probability ...
    full_hit: float = 0.55  # ... through 1 at this one
    heaviest_hit: float = 1.25
    extra_posts: int = 100  # harmless ones, added to every feed, so that a short one needs several hits too
    usual_rate: float = 0.0016
    spread: float = 0.6  # the standard deviation of the log of an ordinary author's rate
    usual_risky_share: float = 0.04
    risky_rate: float = 0.15  # false hits for each risky post beyond the usual share
    least_rate: float = 0.005
    prevalence: float = 0.1  # the share of spreaders that the probabilities assume

    def hit(self, probability: float) -> float:
        """What a post counts for."""
        return min(max((probability - self.no_hit) / (self.full_hit - self.no_hit), 0), self.heaviest_hit)

    def tally(self, texts: Sequence[str], findings: Sequence[Finding]) -> Tally:
        """Count a feed. A group of copies counts once, as its likeliest post."""
        suspects = {
            place: each.target for place, each in enumerate(findings) if each.hateful or self.hit(each.probability)
        }
        groups = originals(texts, targets=suspects)
        rising = sorted(range(len(texts)), key=lambda place: (findings[place].probability, texts[place], -place))
        likeliest = {groups[place]: place for place in rising if texts[place].strip()}
        counted = sorted(likeliest.values())
        return Tally(
            originals=groups,
            hateful=[place for place in counted if findings[place].hateful],
            n_hits=math.fsum(self.hit(findings[place].probability) for place in counted),
            n_posts=sum(max(1, texts[place].count(" ") // _WORDS_PER_POST) for place in counted),
            n_risky=sum(findings[place].kind in _RISKY_KINDS for place in counted),
        )

    def log_odds(self, tally: Tally, prevalence: float | None = None) -> float:
        """The posterior log-odds of a spreader against an ordinary author."""
        n_posts = tally.n_posts + self.extra_posts
        n_unusual = max(0, tally.n_risky - self.usual_risky_share * tally.n_posts)
        usual = self.usual_rate + self.risky_rate * n_unusual / n_posts
        ordinary_prior = -0.5 * (np.log(_RATES / usual) / self.spread) ** 2
        ordinary = _log_evidence(tally.n_hits, n_posts, _RATES, ordinary_prior)
        spreader_rates = _RATES[self.least_rate <= _RATES] + usual
        evidence = _log_evidence(tally.n_hits, n_posts, spreader_rates, np.zeros(len(spreader_rates))) - ordinary
        if len(tally.hateful) < MIN_HATEFUL_POSTS:
            evidence = min(evidence, 0)
        share = prevalence or self.prevalence
        return evidence + math.log(share / (1 - share))

    def probability(self, tally: Tally, prevalence: float | None = None) -> float:
        """That the author is a spreader. With fewer than two hateful posts, it is never above the prevalence."""
        return math.exp(-np.logaddexp(0, -self.log_odds(tally, prevalence)))


def _log_evidence(n_hits: float, n_posts: int, rates: np.ndarray, log_prior: np.ndarray) -> float:
    """The log-likelihood averaged over rates, without the terms that all rates share."""
    log_likelihood = n_hits * np.log(rates) - n_posts * rates
    return float(np.logaddexp.reduce(log_likelihood + log_prior) - np.logaddexp.reduce(log_prior))
