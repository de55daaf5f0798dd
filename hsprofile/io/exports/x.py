"""X, formerly Twitter. Its texts have &, < and > escaped."""

from hsprofile.io.exports.format import Format

_V1_TEXT = (
    "coalesce({retweeted_status.extended_tweet.full_text|retweeted_status.full_text|retweeted_status.text},"
    " {extended_tweet.full_text|full_text|text})"
)
V1 = Format(
    name="X API v1.1",
    within=("", "statuses[]"),
    marks=("id_str|retweet_count", "full_text|text", "user.id_str|user.id|user.screen_name"),
    fields={
        "author": "{user.id_str|user.id|user.screen_name}",
        "handle": "{user.screen_name}",
        "text": f"unescaped({_V1_TEXT})",
        "lang": "{lang}",
        "id": "{id_str|id}",
        "time": "{created_at}",
        "link": "x_link({user.screen_name}, {id_str|id})",
        "repost": "{retweeted_status.id_str|retweeted_status.full_text|retweeted_status.text} IS NOT NULL",
        "skip": "is_withheld({full_text|text})",
    },
)


def _retweeted(path: str) -> str:
    """A list's value for the retweeted post, among those that a post refers to. X's newest names say post for tweet."""
    kinds, values = (f"{{referenced_tweets[].{key}|referenced_posts[].{key}}}" for key in ("type", path))
    return f"coalesce(lookup({kinds}, {values}, 'retweeted'), lookup({kinds}, {values}, 'reposted'))"


def _original(path: str) -> str:
    """A value of the retweeted post: from the reference where twarc has flattened it, or else from the page."""
    ids, values = (f"{{/includes.tweets[].{key}|/includes.posts[].{key}}}" for key in ("id", path))
    return f"coalesce({_retweeted(path)}, lookup({ids}, {values}, {_retweeted('id')}))"


_V2_HANDLE = "coalesce({author.username}, lookup({/includes.users[].id}, {/includes.users[].username}, {author_id}))"
V2 = Format(
    name="X API v2",
    within=("data[]", "data", ""),
    marks=("id", "text", "author_id|edit_history_tweet_ids|conversation_id|__twarc"),
    fields={
        "author": "{author_id|author.id}",
        "handle": _V2_HANDLE,
        "text": f"""unescaped(coalesce({_original("note_tweet.text")}, {_original("note_post.text")},
            {_original("text")}, {{note_tweet.text|note_post.text|text}}))""",
        "lang": "{lang}",
        "id": "{id}",
        "time": "{created_at}",
        "link": f"x_link({_V2_HANDLE}, {{id}})",
        "repost": f"{_retweeted('type')} IS NOT NULL",
        "skip": "is_withheld({text})",
    },
)

TWARC_CSV = Format(
    name="twarc-csv",
    marks=("id", "text", "author_id|author.id", "author.username|referenced_tweets.retweeted.id|__twarc.version"),
    fields={
        "author": "json_cell({author_id|author.id})",
        "handle": "json_cell({author.username})",
        "text": "unescaped(twarc_text({note_tweet.text|text}, {id}))",
        "lang": "json_cell({lang})",
        "id": "json_cell({id})",
        "time": "json_cell({created_at})",
        "link": "x_link(json_cell({author.username}), json_cell({id}))",
        "repost": "json_cell({referenced_tweets.retweeted.id|retweeted_user_id}) IS NOT NULL OR {type} = 'retweeted'",
        "skip": "is_withheld(twarc_text({text}, {id}))",
    },
)

# The archive's posts name no author: archive.py fills in the account.
ARCHIVE = Format(
    name="X account archive",
    within=("tweet", ""),
    marks=("id_str|id", "full_text"),
    fields={
        "text": "unescaped({full_text|text})",
        "lang": "{lang}",
        "id": "{id_str|id}",
        "time": "{created_at}",
    },
)
