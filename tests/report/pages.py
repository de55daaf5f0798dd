"""Pages to test: invented authors, judged by a stand-in for the post classifier. Gulls and slugs stand for hate."""

import base64
import json
import re
import zlib
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from hsprofile.authors.counting import Counting
from hsprofile.authors.hate import HateModel
from hsprofile.authors.model import unscored
from hsprofile.authors.verdicts import Decision
from hsprofile.records import Author, Finding, Post, Skipped
from hsprofile.report.binder import Binder
from hsprofile.report.review import Review, review

MARKUP = "</script><img src=x onerror=document.title='run'><b>gulls</b> <!-- R&amp;B"
FORMULA = '=HYPERLINK("https://example.org", "slugs; año")\nsecond line'
LONG = "harmless words " * 100 + "and the gulls had won"
THINGS = "rose tulip hedge spade orchard violin piano choir drum opera ladder kettle".split()  # noqa: SIM905
JIBES = [
    "gulls ruin every picnic",
    "nobody should feed gulls",
    "gulls stole my lunch again today",
    "ban all gulls from this pier",
    "slugs deserve salt",
    "what filthy things slugs are",
]


def finding(text):
    for word, target in ("gulls", "immigrants"), ("slugs", "women"):
        if word in text:
            return Finding(0.9, True, 0.95, "hate", target)
    return (
        Finding(0.05, False, 0.9, "other abuse", None) if "rude" in text else Finding(0.01, False, 0, "neutral", None)
    )


class StandIn(HateModel):
    def weigh_words(self, texts):
        """Function words weigh as much as the jibes, so that the report must pass over them itself."""
        heavy = re.compile("gulls|slugs|^the$|^had$|#USER#")
        return [[(piece, float(bool(heavy.search(piece)))) for piece in text.split()] for text in texts]


# The pages were laid out for a rule that makes "@twice" doubtful.
COUNTING = Counting(extra_posts=0, heaviest_hit=1.5, usual_rate=0.0016)


def stand_in(fingerprint="first"):
    return StandIn(SimpleNamespace(findings=lambda texts: list(map(finding, texts)), fingerprint=fingerprint), COUNTING)


def chat(n_posts):
    """Harmless posts, no two of them alike."""
    return [f"my {THINGS[n % 12]} and your {THINGS[n // 12 % 12]} look fine{'!a' * (n // 144)}" for n in range(n_posts)]


def author(name, texts, label=None, lang="en", **fields):
    return Author(name, lang, tuple(texts), label, **fields)


def ranter():
    """24 posts and a blank row, newest first, with six jibes and two more copies of the first."""
    texts = [*chat(5), "", *JIBES, JIBES[0], f"@ana {JIBES[0]}!", "how rude", *chat(15)[5:]]
    links = [None] * len(texts)
    links[6:9] = "https://example.org/7", "javascript:alert(1)", "file:///report.html"
    details = {
        "time": [datetime(2024, 3, 31, 12, tzinfo=UTC) - timedelta(days=n) for n in range(len(texts))],
        "link": links,
        "repost": [n == 10 for n in range(len(texts))],
    }
    return author("1001", texts, "1", handle="ranter", details=details, foreign=(Post("bonjour", 26, "fr"),))


def everyone():
    return [
        ranter(),
        author("<i>mallory</i>", [MARKUP, LONG, FORMULA, *chat(40)], "0"),
        author("@twice", [*JIBES[:2], *chat(140)], "1"),
        author("once", [JIBES[0]] * 30 + chat(10), "1"),
        author("brief", JIBES[:3], "1"),
        author("pirata", ["un año más", "dos inmigrantes", "un camión", *chat(10)], "0", "es"),
        author("viajera", ["el ano solar", "la rata", "I don’t mind a rat", *chat(10)], "0", "es"),
        author("x" * 3000, ["Z" + "\u0301\u0316" * 300 + " gulls", "left \u202eright", "y" * 3000, *chat(10)]),
        *(author(f"gardener{n:02}", chat(12), "0") for n in range(60)),
    ]


def write(path, authors, *, model=None, decision=Decision(), skipped=()):  # noqa: B008
    model = model or stand_in()
    binder = Binder(model, decision)
    for each in [*review(model, authors, decision=decision), *(Review(score=unscored(each)) for each in skipped)]:
        binder.add(each)
    path.write_text(binder.render(), "utf-8")
    return path


def write_everyone(path, **options):
    sentence = "this is a whole sentence where a language should be " * 9
    return write(path, everyone(), skipped=[Skipped("stray", sentence, "row 9", "no such language")], **options)


def unpack(path, name="report"):
    packed = re.search(f'<script id="{name}"[^>]*>([^<]*)', path.read_text("utf-8"))[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))
