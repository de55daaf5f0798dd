"""Bluesky's feeds and its Jetstream."""

from hsprofile.io.exports.format import Format

# In a repost, `post` is the original with its own author, and `reason` names who spread it.
_IS_REPOST = "{reason.by.did} IS NOT NULL"
_HANDLE = f"if({_IS_REPOST}, {{reason.by.handle}}, {{post?.author.handle}})"

FEED = Format(
    name="Bluesky feed",
    within=("feed[]", "posts[]", ""),
    marks=("post?.uri", "post?.author.did", "post?.record.text"),
    fields={
        "author": "{reason.by.did|post?.author.did}",
        "handle": f"nullif({_HANDLE}, 'handle.invalid')",
        "text": "{post?.record.text}",
        "lang": "sole({post?.record.langs[]})",
        "id": "{post?.uri}",
        "time": f"if({_IS_REPOST}, {{reason.indexedAt}}, {{post?.record.createdAt|post?.indexedAt}})",
        "link": "bluesky_link({post?.uri})",
        "repost": _IS_REPOST,
    },
)

_URI = "'at://' || {did} || '/app.bsky.feed.post/' || {commit?.rkey}"
JETSTREAM = Format(
    name="Bluesky Jetstream",
    within=("", "payload"),
    marks=("did", "commit?.collection"),
    fields={
        "author": "{did}",
        "text": "{commit?.record.text}",
        "lang": "sole({commit?.record.langs[]})",
        "id": _URI,
        "time": "{commit?.record.createdAt|time_us|time}",
        "link": f"bluesky_link({_URI})",
        "skip": "{commit?.collection} != 'app.bsky.feed.post' OR {commit?.operation} != 'create'",
    },
)
