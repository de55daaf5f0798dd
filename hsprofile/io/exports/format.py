"""How an export is described."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

_PLACEHOLDER = re.compile(r"\{([^{}\d][^{}]*)\}")


@dataclass(frozen=True, kw_only=True)
class Format:
    """An export: how to know it, and where it keeps what.

    Each of `fields` is SQL, with the macros of macros.sql, in which `{…}` stands for a value of the post as text:

    - `{user.id}` is a dotted path, or the name of a column. What is missing or empty is NULL.
    - `{a|b}` is the first of these that is present, and `{tweet?.id}` is short for `{tweet.id|id}`.
    - `{links[].url}` is a list, with one value for each item of `links`.
    - `{/users[].name}` starts from the record that holds the post, such as a page.

    The fields are `author`, `text` and, where known, `handle`, `lang`, `id`, `time`, `link` and `repost`. `key` tells
    an author's posts apart if `id` does not. A record with no text, or for which `skip` is true, holds no post.
    """

    name: str
    marks: Sequence[str]  # paths, written as within the braces, that its posts have and other formats' do not
    fields: Mapping[str, str] = field(repr=False)
    within: Sequence[str] = ("",)  # the paths at which a record may hold its posts; "" where it is one itself

    def is_marked_by(self, has: Callable[[str], bool]) -> bool:
        """Whether something that `has` these paths is one of this format's posts."""
        return all(any(map(has, alternatives(mark))) for mark in self.marks)

    @property
    def paths(self) -> Collection[str]:
        """Every path that the fields use."""
        placeholders = (found for sql in self.fields.values() for found in _PLACEHOLDER.findall(sql))
        return dict.fromkeys(path for placeholder in placeholders for path in alternatives(placeholder))

    def cells(self, value: Callable[[str], str]) -> dict[str, str]:
        """The fields as plain SQL, given the SQL for each path's value."""

        def first_present(placeholder: re.Match[str]) -> str:
            paths = alternatives(placeholder[1])
            values = (value(path) if "[]" in path else f"nullif({value(path)}, '')" for path in paths)
            return f"coalesce({', '.join(values)})"

        return {role: _PLACEHOLDER.sub(first_present, sql) for role, sql in self.fields.items()}


def alternatives(placeholder: str) -> list[str]:
    """The plain paths that a placeholder stands for.

    >>> alternatives("tweet?.id|rest_id")
    ['tweet.id', 'id', 'rest_id']
    """
    paths = []
    for path in placeholder.split("|"):
        choices = [(key[:-1], "") if key.endswith("?") else (key,) for key in path.split(".")]
        paths += [".".join(filter(None, keys)) for keys in product(*choices)]
    return paths
