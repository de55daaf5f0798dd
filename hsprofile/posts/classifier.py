"""The post classifier: a quick screen, and a transformer for whatever the screen cannot clear."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from hsprofile.posts.labels import ABUSE, BORDERLINE_KIND, HATE, HATEFUL_KIND, KIND, KINDS, N_OUTPUTS, TARGET, TARGETS
from hsprofile.posts.reader import OPEN, Reader, worst_parts
from hsprofile.posts.screen import Screen
from hsprofile.posts.windows import windows
from hsprofile.records import Finding
from hsprofile.text.plain import plain

_POSTS_PER_BATCH = 1 << 15
_HARMLESS_LOGIT = -12
_KIND_NAMES, _TARGET_NAMES = list(KINDS.values()), list(TARGETS.values())


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-50, 50))))


def _was_read(logits: np.ndarray) -> np.ndarray:
    """Whether the transformer gave each row. Only it has logits for the targets."""
    return np.asarray(logits[:, TARGET].any(1))


@dataclass(frozen=True, kw_only=True, eq=False)
class PostClassifier:
    """P(hateful) = sigmoid(slope * logit + offset), for the hate logit of the post's most hateful window.

    A post's result depends on its text alone, never on the other posts in the call.
    """

    screen: Screen
    reader: Reader
    gate: float = OPEN  # the screen's hate logit from which the transformer reads a window
    slope: float = 1.0
    offset: float = 0.0
    cleared_shift: float = 0.0  # added to the offset where the screen cleared the post: its guesses run high
    cut: float = 0.5  # the probability from which a post is called hateful

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever the findings would."""
        digest = hashlib.sha256(
            repr((self.gate, self.reader.gate, self.slope, self.offset, self.cleared_shift, self.cut)).encode()
        )
        for array in self.screen.weights, self.reader.early.graph, self.reader.late.graph:
            digest.update(array.data)
        return digest.hexdigest()

    def logits(self, posts: Sequence[str]) -> np.ndarray:
        """Posts by the outputs in `labels`, before calibration."""
        starts = range(0, len(posts), _POSTS_PER_BATCH)
        batches = [self._batch_logits(posts[start : start + _POSTS_PER_BATCH]) for start in starts]
        return np.concatenate([np.empty((0, N_OUTPUTS), np.float32), *batches])

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        """That each post is hateful."""
        offsets = self.offset + np.where(_was_read(logits), 0, self.cleared_shift)
        return sigmoid(self.slope * logits[:, HATE].astype(float) + offsets)

    def findings(self, posts: Sequence[str]) -> list[Finding]:
        logits = self.logits(posts)
        probabilities = self.probabilities(logits)
        hateful = probabilities >= self.cut
        abusive = np.maximum(sigmoid(logits[:, ABUSE].astype(float)), probabilities)  # all hate is abuse
        # The kind follows the verdict: hate that falls short of the cut is borderline.
        kinds = np.where(hateful, HATEFUL_KIND, np.maximum(logits[:, KIND].argmax(1), BORDERLINE_KIND))
        has_target = _was_read(logits) & (kinds <= BORDERLINE_KIND)
        targets = [
            _TARGET_NAMES[target] if named else None
            for target, named in zip(logits[:, TARGET].argmax(1), has_target, strict=True)
        ]
        kind_names = [_KIND_NAMES[kind] for kind in kinds]
        return list(map(Finding, probabilities.tolist(), hateful.tolist(), abusive.tolist(), kind_names, targets))

    def _batch_logits(self, posts: Sequence[str]) -> np.ndarray:
        by_post = [windows(post) for post in posts]
        texts = [window for own in by_post for window in own]
        guesses = self.screen.logits(texts)
        logits = np.zeros((len(texts), N_OUTPUTS), np.float32)
        logits[:, : guesses.shape[1]] = guesses  # the screen names no target
        is_wordless = (guesses == self.screen.bias).all(1)  # such as a bare link
        logits[is_wordless, HATE] = logits[is_wordless, ABUSE] = _HARMLESS_LOGIT

        doubtful = {row: plain(texts[row]) for row in np.flatnonzero((guesses[:, HATE] >= self.gate) & ~is_wordless)}
        distinct = {text: place for place, text in enumerate(dict.fromkeys(doubtful.values()))}
        logits[list(doubtful)] = self.reader.logits(list(distinct))[[distinct[text] for text in doubtful.values()]]
        return worst_parts(logits, [len(own) for own in by_post])

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # immutable, and large: scikit-learn's clone need not copy it
