"""Findings as a table with one row a post, in the input's order."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple, Self

from hsprofile.io.sorted_table import SortedTable
from hsprofile.records import Author, Finding, Post


class PostRow(NamedTuple):
    """The fields from `probability` to `abusive` are None for a post that is blank or in another language."""

    author: str | None
    lang: str
    text: str
    probability: float | None
    hateful: int | None
    kind: str | None
    target: str | None
    abusive: float | None
    handle: str | None
    id: str | None
    time: datetime | None
    link: str | None
    repost: int
    row: int
    file: int

    @classmethod
    def of(cls, author: Author, post: Post, finding: Finding | None) -> Self:
        return cls(
            author=author.id or None,
            lang=post.lang,
            text=post.text,
            probability=finding.probability if finding else None,
            hateful=int(finding.hateful) if finding else None,
            kind=finding.kind if finding else None,
            target=finding.target if finding else None,
            abusive=finding.abusive if finding else None,
            handle=author.handle,
            id=post.id,
            time=post.time,
            link=post.link,
            repost=int(post.repost),
            row=post.row,
            file=post.file,
        )


_TYPES = {"probability": "DOUBLE", "abusive": "DOUBLE", "time": "TIMESTAMPTZ"}
_TYPES |= dict.fromkeys(("hateful", "repost", "row", "file"), "INTEGER")
POST_TABLE = SortedTable(
    columns={name: _TYPES.get(name, "VARCHAR") for name in PostRow._fields},
    order_by='"file", "row"',
    hidden=["file"],
    sparse=["author", "handle", "id", "time", "link"],
)


def rows_of(author: Author, findings: Sequence[Finding]) -> list[PostRow]:
    """A row for each of the author's posts, given a finding for each of their texts."""
    found = zip(author.posts, findings, strict=True)
    scored = [PostRow.of(author, post, finding if post.text.strip() else None) for post, finding in found]
    return scored + [PostRow.of(author, post, None) for post in author.foreign]
