"""An author's posts, as the page holds them."""

from collections.abc import Sequence

from hsprofile.records import Author, Post
from hsprofile.report.shapes import Column, Feed, Remark
from hsprofile.text.masking import unescape


def whole_feed(author: Author, remarks: dict[int, Remark], originals: Sequence[int] | None = None) -> Feed:
    """All posts. Without `originals`, the page takes only identical ones for repeats."""
    posts = [*author.posts, *author.foreign]
    fields = zip(Post._fields, zip(*posts, strict=True), strict=False)  # none, if there are no posts
    columns: dict[str, Column] = {name: values for name, values in fields if any(values)}
    columns["text"] = [unescape(post.text) if "&" in post.text else post.text for post in posts]
    if originals is not None:
        columns["original"] = [*originals, *range(len(originals), len(posts))]
    return Feed(columns=columns, n_read=len(author.texts), remarks=remarks)


def excerpt(feed: Feed) -> Feed | None:
    """The marked posts alone, if there are any."""
    marked = {place: remark for place, remark in feed["remarks"].items() if remark["marked"]}
    if not marked:
        return None
    columns: dict[str, Column] = {
        name: {place: column[place] for place in marked} for name, column in feed["columns"].items()
    }
    return Feed(columns=columns, n_read=feed["n_read"], remarks=marked)
