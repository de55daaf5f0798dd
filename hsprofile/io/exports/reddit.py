"""Reddit's comments and submissions, as the Pushshift and Arctic Shift dumps hold them."""

from hsprofile.io.exports.format import Format

_BODY = "coalesce({body|selftext}, {crosspost_parent_list[].selftext}[1])"
_KEPT = f"unescaped(nullif(nullif({_BODY}, '[deleted]'), '[removed]'))"
# A line that opens with > quotes someone else, unless it opens a spoiler with >!.
_OWN_WORDS = rf"trim(regexp_replace({_KEPT}, '(?m)^ *>([^!\n].*)?$\n*', '', 'g'), ' ' || chr(10))"
_COMMENT_PATH = "'/r/' || {subreddit} || '/comments/' || replace({link_id}, 't3_', '') || '/_/' || {id} || '/'"

REDDIT = Format(
    name="Reddit",
    within=("", "data[]"),
    marks=("body|title", "subreddit|subreddit_id|link_id|created_utc"),
    fields={
        "author": "{author}",
        "handle": "{author}",
        "text": f"paragraphs(unescaped({{title}}), {_OWN_WORDS})",
        "id": "{id}",
        "key": "if({title} IS NULL, 't1_', 't3_') || {id}",  # comments and submissions are numbered apart
        "time": "{created_utc}",
        "link": f"'https://www.reddit.com' || coalesce({{permalink}}, {_COMMENT_PATH}, '/comments/' || {{id}} || '/')",
        "repost": "{crosspost_parent} IS NOT NULL",
        "skip": "{author} = 'AutoModerator'",
    },
)
