"""The `hate` model's score, traced to the hateful posts and their words."""

from collections import Counter
from dataclasses import replace

from hsprofile.authors.counting import LABELS, Counting
from hsprofile.authors.explanation import Explanation, WeighedPost
from hsprofile.authors.feed import Feed
from hsprofile.authors.verdicts import Decision
from hsprofile.posts import words
from hsprofile.posts.classifier import PostClassifier
from hsprofile.records import Score

NO_HATEFUL_POSTS = "no post looks hateful"


def explain_hate(
    classifier: PostClassifier, counting: Counting, score: Score, posts: Feed, decision: Decision, n_posts: int | None
) -> Explanation:
    """The baseline is the log-odds without the hateful posts. They share the rest by what each counts for."""
    findings = classifier.findings(posts)
    tally = counting.tally(posts, findings)
    hits = {place: counting.hit(findings[place].probability) for place in tally.hateful}
    without = replace(tally, hateful=[], n_hits=tally.n_hits - sum(hits.values()))
    sign = 1 if decision.target(LABELS) == 1 else -1
    baseline = sign * counting.log_odds(without, decision.prevalence)
    raised = sign * counting.log_odds(tally, decision.prevalence) - baseline

    shown = []
    by_word: Counter[str] = Counter()
    for place in sorted(hits, key=lambda place: -findings[place].probability)[:n_posts]:
        pieces = words.by_deletion(classifier, posts[place])
        weight = raised * hits[place] / (sum(hits.values()) or 1)
        shown.append(WeighedPost(place, posts[place], weight, pieces, findings[place]))
        by_word.update({word: fall for piece, fall in pieces for word in words.content_words(piece)})
    note = score.note or (None if hits else NO_HATEFUL_POSTS)
    return Explanation(score.probability, score.label, baseline, shown, list(by_word.most_common()), note)
