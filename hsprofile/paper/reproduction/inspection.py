"""What the learned representations capture."""

import numpy as np
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from hsprofile import markdown
from hsprofile.paper.reproduction.writeup import new_figure, png
from hsprofile.paper.topics import Topics

_N_WORDS = 10
_MIN_SHARE = 0.002


def topic_table(block: Topics, mixtures: np.ndarray, is_positive: np.ndarray) -> str:
    """The topics in use, by their rank correlation with the label."""
    shares, topics = mixtures.mean(0), block.topics_.astype(float) + 1e-30
    # Relevance (Sievert and Shirley 2014): by probability alone, every topic would start with the same few tokens.
    relevance = np.log(topics) - 0.6 * np.log(topics @ shares)[:, None]
    rows = []
    for topic in np.flatnonzero(shares >= _MIN_SHARE):
        link = stats.spearmanr(mixtures[:, topic], is_positive)
        words = " ".join(block.vocabulary_.terms[i] for i in np.argsort(-relevance[:, topic])[:_N_WORDS])
        rows.append((link.statistic, topic, shares[topic], link.pvalue, f"`{words.replace('`', '')}`"))
    return markdown.table(
        ["topic", "share of text", "correlation", "p, uncorrected", "top words"],
        [(n, f"{share:.1%}", f"{r:+.2f}", f"{p:.3f}", words) for r, n, share, p, words in sorted(rows, reverse=True)],
    )


def user_map(name: str, users: np.ndarray, labels: np.ndarray) -> bytes:
    """The directions of the user vectors on their first two principal components, which are fitted without labels."""
    components = PCA(2, random_state=0)
    points = components.fit_transform(normalize(users))
    figure = new_figure(6, 5)
    axes = figure.subplots()
    for number, label in enumerate(np.unique(labels)):
        axes.scatter(*points[labels == label].T, s=18, marker="o^sD"[number % 4], alpha=0.75, label=f"label {label}")
    x, y = (
        f"component {i} ({share:.0%} of variance)" for i, share in enumerate(components.explained_variance_ratio_, 1)
    )
    axes.set(title=name, xlabel=x, ylabel=y)
    axes.legend()
    return png(figure)
