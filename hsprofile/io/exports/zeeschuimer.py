"""X as Zeeschuimer saves it from the website, and as 4CAT passes it on. Only long posts' notes are not escaped."""

from hsprofile.io.exports.format import Format

_USER = "tweet?.core.user_results.result"
_HANDLE = f"{{{_USER}.core.screen_name|{_USER}.legacy.screen_name|user.screen_name}}"
_ID = "{tweet?.rest_id|tweet?.legacy.id_str}"
_ORIGINAL = "tweet?.legacy.retweeted_status_result.result.tweet?"
_NOTE = "note_tweet.note_tweet_results.result.text"
ZEESCHUIMER = Format(
    name="Zeeschuimer or 4CAT",
    within=("data", ""),
    marks=("tweet?.legacy.full_text",),
    fields={
        "author": f"{{tweet?.legacy.user_id_str|{_USER}.rest_id|user.id_str}}",
        "handle": _HANDLE,
        "text": f"""coalesce({{{_ORIGINAL}.{_NOTE}}}, unescaped({{{_ORIGINAL}.legacy.full_text}}),
            {{tweet?.{_NOTE}}}, unescaped({{tweet?.legacy.full_text}}))""",
        "lang": "{tweet?.legacy.lang}",
        "id": _ID,
        "time": "{tweet?.legacy.created_at}",
        "link": f"x_link({_HANDLE}, {_ID})",
        "repost": f"{{{_ORIGINAL}.legacy.full_text}} IS NOT NULL",
        "skip": "is_true({promoted})",
    },
)

FOURCAT_CSV = Format(
    name="4CAT or Zeeschuimer CSV",
    marks=("id", "thread_id", "body", "author"),
    fields={
        "author": "coalesce(nullif({author_id}, 'REDACTED'), {author})",
        "handle": "nullif({author}, 'REDACTED')",
        "text": "unescaped({body})",
        "lang": "{language_guess}",
        "id": "{id}",
        "time": "{unix_timestamp|timestamp}",
        "link": "{link}",
        "repost": "is_true({is_retweet})",
    },
)
