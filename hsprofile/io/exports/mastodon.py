"""Mastodon's statuses. Numeric ids hold on one server only, so URIs stand for posts and for people."""

from hsprofile.io.exports.format import Format

# A boost holds the words in `reblog`.
_IS_BOOST = "{reblog.uri|reblog.id|reblog.content} IS NOT NULL"
_SPOILER = f"if({_IS_BOOST}, {{reblog.spoiler_text}}, {{spoiler_text}})"
_NAME = "{account.acct|account.username}"  # lacks the server for that server's own users
_SERVER = "split_part({account.url|account.uri}, '/', 3)"

MASTODON = Format(
    name="Mastodon",
    within=("", "statuses[]"),
    marks=("content|reblog.content", "account.uri|account.url|account.acct"),
    fields={
        "author": "{account.uri|account.url|account.acct}",
        "handle": f"if(contains({_NAME}, '@'), {_NAME}, concat_ws('@', {_NAME}, nullif({_SERVER}, '')))",
        "text": f"paragraphs({_SPOILER}, html_text({{reblog?.content}}))",
        "lang": "{reblog?.language}",
        "id": "{uri|id}",
        "time": "{created_at}",
        "link": "{reblog?.url|reblog?.uri}",
        "repost": _IS_BOOST,
    },
)
