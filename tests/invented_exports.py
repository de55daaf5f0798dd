"""The same invented posts in the shape of each platform's export, with the traps that real files hold."""

import csv
import html
import io
import json
import zipfile
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from hsprofile.io.unpack import zstd

QUOTED = "these are somebody else's words"
LONG = "The long and winding story of my allotment & its slugs, " + "which goes on and on, " * 14 + "ends here."
TEXTS = [
    "first tomatoes of the year & the slugs found them <3",
    'two lines:\nthe second has "quotes", a comma and an emoji 🌱',
    LONG,
    "rain at last, and the garden needed it #gardening",
    "does anyone know why my basil keeps sulking?",
    '"frost tonight, so cover your seedlings"',
]


class Made(NamedTuple):
    author: str
    handle: str
    id: str
    time: datetime
    text: str
    repost: bool = False
    quotes: bool = False


def posts(texts=TEXTS):
    """Two authors, the second of whom reposts the third text and quotes someone in the fourth."""
    start = datetime(2023, 5, 1, tzinfo=UTC)
    return [
        Made(
            author=f"90612300000000000{n}",
            handle=handle,
            id=str(1500000000000000001 + 100 * n + place),
            time=start + timedelta(days=place),
            text=text,
            repost=n == 2 and place == 2,
            quotes=n == 2 and place == 3,
        )
        for n, handle in ((1, "example_ana"), (2, "example_bo"))
        for place, text in enumerate(texts)
    ]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def table(records, **dialect):
    file = io.StringIO()
    writer = csv.DictWriter(file, list(records[0]), **dialect)
    writer.writeheader()
    writer.writerows(records)
    return file.getvalue().encode()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def escaped(text):
    return html.escape(text, quote=False)


def cut(text, length=140):
    return escaped(text if len(text) <= length else text[: length - 1] + "…")


def iso(post):
    return f"{post.time:%Y-%m-%dT%H:%M:%S}.000Z"


def x_time(post):
    return f"{post.time:%a %b %d %H:%M:%S +0000 %Y}"


def other(post, text):
    """The post that this one reposts or quotes."""
    return Made("7", "example_other", "9" + post.id[1:], post.time - timedelta(days=400), text)


def v1_tweet(post, stream):
    user = {"id": int(post.author), "id_str": post.author, "screen_name": post.handle, "description": "grower \ud83c"}
    tweet = {"created_at": x_time(post), "id": int(post.id), "id_str": post.id, "user": user, "lang": "en"}
    tweet |= {"truncated": False, "in_reply_to_status_id_str": None, "entities": {"hashtags": [], "urls": []}}
    key = "text" if stream else "full_text"
    if post.repost:
        original = v1_tweet(other(post, post.text), stream)
        return tweet | {key: cut(f"RT @example_other: {post.text}"), "retweeted_status": original}
    if post.quotes:
        tweet |= {"is_quote_status": True, "quoted_status": v1_tweet(other(post, QUOTED), stream)}
    if stream and len(post.text) > 140:
        return tweet | {"text": cut(post.text), "truncated": True, "extended_tweet": {"full_text": escaped(post.text)}}
    return tweet | {key: escaped(post.text)}


def v1_search(made):
    return lines(v1_tweet(post, stream=False) for post in [*made, made[0]])


def v1_stream(made):
    notices = [{"limit": {"track": 3}}, {"delete": {"status": {"id_str": "1", "user_id_str": "2"}}}]
    return lines([*notices, *(v1_tweet(post, stream=True) for post in made)]) + '{"text": "cut in 🌱'.encode()[:-2]


def v2_tweet(post):
    tweet = {"id": post.id, "author_id": post.author, "created_at": iso(post), "lang": "en"}
    tweet |= {"edit_history_tweet_ids": [post.id], "public_metrics": {"like_count": 0}, "text": cut(post.text, 280)}
    if post.repost:
        references = [{"type": "retweeted", "id": other(post, "").id}]
        return tweet | {"text": cut(f"RT @example_other: {post.text}"), "referenced_tweets": references}
    if post.quotes:
        tweet["referenced_tweets"] = [{"type": "replied_to", "id": "5"}, {"type": "quoted", "id": other(post, "").id}]
    return tweet | ({"note_tweet": {"text": escaped(post.text)}} if len(post.text) > 280 else {})


def v2_includes(made):
    others = [other(post, post.text if post.repost else QUOTED) for post in made if post.repost or post.quotes]
    users = {post.author: {"id": post.author, "username": post.handle, "name": "A Name"} for post in others + made}
    return {"users": list(users.values()), "tweets": list(map(v2_tweet, others))}


def v2_pages(made):
    withheld = made[0]._replace(id="3", text="@example_ana's account has been withheld in Germany in response to a law")
    parts = [made[:4], [*made[3:], withheld]]
    pages = [{"data": list(map(v2_tweet, part)), "includes": v2_includes(part), "meta": {}} for part in parts]
    return lines([{"errors": [{"title": "Not Found Error"}]}, *pages, {"meta": {"result_count": 0}}])


def v2_newest(made):
    content = v2_pages(made).replace(b'"note_tweet"', b'"note_post"').replace(b'"tweets"', b'"posts"')
    return content.replace(b'"referenced_tweets"', b'"referenced_posts"')


def v2_stream(made):
    records = [{"data": v2_tweet(post), "includes": v2_includes([post]), "matching_rules": []} for post in made]
    return lines(records) + b'{"data": {"id": "15'


def v2_flattened(made):
    def flattened(post):
        tweet = v2_tweet(post) | {"author": {"id": post.author, "username": post.handle}, "__twarc": {"version": "2"}}
        known = {each["id"]: each for each in v2_includes([post])["tweets"]}
        for reference in tweet.get("referenced_tweets", []):
            reference |= known.get(reference["id"], {})
        return tweet

    return lines(map(flattened, made))


def twarc_csv(made):
    def row(post):
        return {
            "id": post.id,
            "conversation_id": post.id,
            "referenced_tweets.replied_to.id": "",
            "referenced_tweets.retweeted.id": other(post, "").id if post.repost else "",
            "referenced_tweets.quoted.id": other(post, "").id if post.quotes else "",
            "author_id": post.author,
            "retweeted_user_id": "7" if post.repost else "",
            "created_at": iso(post),
            "text": escaped(post.text).replace("\n", "\\n"),
            "lang": "en",
            "entities.hashtags": '["#gardening"]',
            "author.id": post.author,
            "author.username": post.handle,
            "__twarc.version": "2.14.0",
        }

    return table(list(map(row, made)))


def x_archives(made):
    """One archive for each author. There, a repost is only its cut text, so each is made a post of their own."""
    members = {}
    for author, handle in {(post.author, post.handle) for post in made}:
        own = [post for post in made if post.author == author]
        tweets = [
            {"tweet": {"id_str": post.id, "full_text": cut(post.text, 280), "created_at": x_time(post), "lang": "en"}}
            for post in own
        ]
        notes = [
            {"noteTweet": {"noteTweetId": "4", "createdAt": iso(post), "core": {"text": text, "urls": []}}}
            for post in own
            for text in (post.text, "a note of the same second, for a post that was deleted")
            if len(post.text) > 280
        ]
        account = [{"account": {"email": "someone@example.org", "accountId": author, "username": handle}}]
        likes = [{"like": {"tweetId": "1", "fullText": QUOTED}}]
        parts = {"tweets": tweets[:2], "tweets-part1": tweets[2:], "note-tweet": notes, "account": account}
        for name, records in (parts | {"like": likes, "deleted-tweets": tweets[:1]}).items():
            variable = name.removesuffix("-part1").replace("-", "_")
            members[f"{handle}/data/{name}.js"] = f"window.YTD.{variable}.part0 = {json.dumps(records, indent=2)}"
        members[f"{handle}/assets/images/manifest.json"] = "{}"
    return zipped(members)


def web_tweet(post, place=0):
    names = {"core" if place % 2 else "legacy": {"screen_name": post.handle}}
    legacy = {"id_str": post.id, "user_id_str": post.author, "created_at": x_time(post), "lang": "en"}
    tweet = {"__typename": "Tweet", "rest_id": post.id, "id": float(post.id), "legacy": legacy}
    tweet["core"] = {"user_results": {"result": {"rest_id": post.author, **names}}}
    legacy["full_text"] = cut(f"RT @example_other: {post.text}") if post.repost else cut(post.text, 280)
    if post.repost:
        legacy["retweeted_status_result"] = {"result": web_tweet(other(post, post.text), 3)}
    elif len(post.text) > 280:
        tweet["note_tweet"] = {"note_tweet_results": {"result": {"text": post.text}}}
    if post.quotes:
        tweet["quoted_status_result"] = {"result": web_tweet(other(post, QUOTED))}
    return {"__typename": "TweetWithVisibilityResults", "tweet": tweet} if place % 4 == 3 else tweet


def web_tweets(made):
    advert = web_tweet(other(made[0], QUOTED)) | {"promoted": True}
    return [{"__typename": "TweetTombstone"}, advert, *(web_tweet(post, place) for place, post in enumerate(made))]


def zeeschuimer(made):
    return lines({"source_platform": "twitter.com", "item_id": 1.5e18, "data": tweet} for tweet in web_tweets(made))


def fourcat(made):
    return lines(tweet | {"__import_meta": {"source_platform": "twitter.com"}} for tweet in web_tweets(made))


def fourcat_csv(made, delimiter=","):
    def row(post):
        return {
            "id": post.id,
            "thread_id": post.id,
            "timestamp": f"{post.time:%Y-%m-%d %H:%M:%S}",
            "unix_timestamp": int(post.time.timestamp()),
            "link": f"https://x.com/{post.handle}/status/{post.id}",
            "body": escaped(post.text),
            "author": post.handle,
            "author_id": post.author,
            "language_guess": "en",
            "is_retweet": "yes" if post.repost else "no",
            "quote_body": QUOTED if post.quotes else "",
        }

    return table(list(map(row, made)), delimiter=delimiter)


def reddit(made):
    def record(post, place):
        seconds = (int, float, str)[place % 3](int(post.time.timestamp()))
        shared = {"author": post.handle, "id": post.id, "created_utc": seconds, "subreddit": "example"}
        if post.repost:
            return shared | {"title": escaped(post.text), "selftext": "[removed]", "crosspost_parent": "t3_a"}
        body = f"&gt; {QUOTED}\n\n" * post.quotes + escaped(post.text)
        return shared | {"body": body, "link_id": "t3_abc", "parent_id": "t1_def"}

    changes = [{"author": "[deleted]"}, {"author": "AutoModerator"}, {"body": "[removed]", "id": "z"}]
    content = lines([*map(record, made, range(len(made))), *(record(made[0], 0) | change for change in changes)])
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(content[:9]) + packer.compress(content[9:]) + packer.flush()


def bluesky_record(post):
    record = {"$type": "app.bsky.feed.post", "text": post.text, "langs": ["en-US"], "createdAt": iso(post)}
    return record | ({"embed": {"$type": "app.bsky.embed.record", "record": {"uri": "at://x"}}} if post.quotes else {})


def bluesky_feed(made):
    def view(post):
        uri = f"at://{post.author}/app.bsky.feed.post/{post.id}"
        return {"uri": uri, "author": {"did": post.author, "handle": post.handle}, "record": bluesky_record(post)}

    def item(post):
        if post.repost:
            reason = {"$type": "app.bsky.feed.defs#reasonRepost", "by": view(post)["author"], "indexedAt": iso(post)}
            return {"post": view(other(post, post.text)._replace(id=post.id)), "reason": reason}
        reply = {"parent": view(other(post, QUOTED)), "root": {"uri": "at://x", "notFound": True}}
        return {"post": view(post), "reply": reply}

    pinned = item(made[1]) | {"reason": {"$type": "app.bsky.feed.defs#reasonPin"}}
    return json.dumps({"feed": [*map(item, made), pinned], "cursor": "a"}, indent=2).encode()


def jetstream(made, version=1):
    def event(post, **changes):
        commit = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": post.id}
        commit |= {"record": bluesky_record(post)} | changes
        if version == 2:
            return {"$type": "message", "payload": {"did": post.author, "time": iso(post), **commit}}
        return {"did": post.author, "time_us": int(post.time.timestamp() * 1e6), "kind": "commit", "commit": commit}

    like = event(made[0], collection="app.bsky.feed.like", rkey="l", record={"subject": {"uri": "at://x"}})
    deletion = event(made[0], operation="delete", rkey="d", record=None)
    return lines([{"did": "did:plc:x", "kind": "identity", "identity": {}}, like, *map(event, made), deletion])


def mastodon(made):
    def status(post):
        content = html.escape(post.text).replace("&#x27;", "&#39;").replace("\n", "<br />")
        content = content.replace("#gardening", '<a href="https://example.org/tags/x">#<span>gardening</span></a>')
        inline = f'<p class="quote-inline">RE: <a href="https://example.org/1">{QUOTED}</a></p>' * post.quotes
        account = {"id": "1", "acct": post.handle, "uri": post.author, "url": f"https://example.org/@{post.handle}"}
        shared = {"id": "1", "uri": post.id, "url": None, "account": account, "created_at": iso(post)}
        if post.repost:
            return shared | {"content": "", "language": None, "reblog": status(other(post, post.text))}
        return shared | {"content": f"{inline}<p>{content}</p>", "language": "en", "spoiler_text": "", "reblog": None}

    picture = status(made[0]._replace(id="5")) | {"content": ""}
    return lines([list(map(status, made[:5])), [*map(status, made[5:]), picture]])


# By file name: what writes it, and what the closing message calls it.
EXPORTS = {
    "search.jsonl": (v1_search, "X API v1.1"),
    "stream.json": (v1_stream, "X API v1.1"),
    "pages.jsonl": (v2_pages, "X API v2"),
    "newest.jsonl": (v2_newest, "X API v2"),
    "sample.jsonl": (v2_stream, "X API v2"),
    "flat.jsonl": (v2_flattened, "X API v2"),
    "twarc.csv": (twarc_csv, "twarc-csv"),
    "archives.zip": (x_archives, "X account archive"),
    "zeeschuimer.ndjson": (zeeschuimer, "Zeeschuimer"),
    "4cat.ndjson": (fourcat, "4CAT"),
    "4cat.csv": (fourcat_csv, "4CAT"),
    "zeeschuimer.csv": (lambda made: fourcat_csv(made, ";"), "Zeeschuimer"),
    "RC_2023-05.zst": (reddit, "Reddit"),
    "feed.json": (bluesky_feed, "Bluesky feed"),
    "jetstream.jsonl": (jetstream, "Jetstream"),
    "jetstream-2.jsonl": (lambda made: jetstream(made, 2), "Jetstream"),
    "statuses.json": (mastodon, "Mastodon"),
}
WITHOUT_REPOSTS = ("archives.zip", "jetstream.jsonl", "jetstream-2.jsonl")
