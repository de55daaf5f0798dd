"""Which posts only repeat another. Saying one thing many times is one piece of evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from hsprofile.text.plain import plain

_WORD = re.compile(r"[^\W\d_]+")
_SHARED_BY_SHORTER, _SHARED_BY_LONGER = 0.8, 0.5
_RAREST, _CANDIDATES = 4, 32  # bound the comparisons for each post, so that time grows linearly


def originals(texts: Sequence[str], *, targets: Mapping[int, str | None] | None = None) -> list[int]:
    """For each post, the position of the first post in its group of copies.

    Copies have the same words, whatever their mentions, links, numbers, punctuation and emoji. The posts whose
    positions are in `targets` are also grouped with those among them that add a few words, or that change a few and
    keep the target: saying the same of another group is saying something else.

    >>> originals(["Go away now!", "nice day", "@ana go AWAY now 2", "go away now please"], targets={0: None, 3: None})
    [0, 1, 0, 0]
    """
    keys = [" ".join(_WORD.findall(text)) or text for text in map(plain, texts)]
    aims = sorted((keys[place], target or "") for place, target in (targets or {}).items())
    leaders = _leaders(dict(aims))
    firsts: dict[str, int] = {}
    return [firsts.setdefault(leaders.get(key, key), place) for place, key in enumerate(keys)]


def _leaders(targets: Mapping[str, str]) -> dict[str, str]:
    """Each text's shortest near-copy. They are taken in sorted order, so the posts' own order cannot matter."""
    words = {key: frozenset(key.split()) for key in targets}
    uses = Counter(word for own in words.values() for word in own)
    leaders: dict[str, str] = {}
    led_by_word: dict[str, list[str]] = defaultdict(list)

    def is_near(shorter: str, longer: str) -> bool:
        n_shared = len(words[shorter] & words[longer])
        if n_shared < _SHARED_BY_SHORTER * len(words[shorter]) or n_shared < _SHARED_BY_LONGER * len(words[longer]):
            return False
        return words[shorter] <= words[longer] or targets[shorter] == targets[longer]

    for key in sorted(targets, key=lambda key: (len(words[key]), key)):
        shared_words = sorted((uses[word], word) for word in words[key] if word in led_by_word)
        candidates = (other for _, word in shared_words[:_RAREST] for other in led_by_word[word][-_CANDIDATES:])
        leaders[key] = next((other for other in candidates if is_near(other, key)), key)
        if leaders[key] == key:
            for word in words[key]:
                led_by_word[word].append(key)
    return leaders
