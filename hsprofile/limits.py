"""Input beyond these is refused. Each lies far above real use; docs/input.md lists them."""

MAX_POST_CHARACTERS = 100_000
MAX_POSTS = 100_000  # an author
MAX_FEED_BYTES = 32 << 20  # one author's XML file, or their text in a table
MAX_ROW_BYTES = 8_000_000  # one line of CSV or TSV
MAX_RECORD_BYTES = 32_000_000  # one JSON record, which may be a page of posts
MAX_ID_BYTES = 200  # leaves room for ".xml" within a file name
MAX_EXPANSION = 200  # unpacked bytes for each byte of a compressed file, once past MAX_FEED_BYTES


def max_unpacked(packed_bytes: int) -> int:
    """How large a compressed file of this size may be when unpacked."""
    return max(MAX_FEED_BYTES, MAX_EXPANSION * packed_bytes)


def excess(n_posts: int, longest_post: int, n_bytes: int) -> str | None:
    """Which limit a feed of this size breaks, if any."""
    if n_posts > MAX_POSTS:
        return f"it has {n_posts:,} posts, and the limit is {MAX_POSTS:,}"
    if longest_post > MAX_POST_CHARACTERS:
        return f"it has a post of {longest_post:,} characters, and the limit is {MAX_POST_CHARACTERS:,}"
    if n_bytes > MAX_FEED_BYTES:
        return f"it is larger than the limit of {MAX_FEED_BYTES >> 20} MiB"
    return None
