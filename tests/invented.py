"""Invented authors. Label 1 talks about the sea and label 0 about the garden; nobody here is real or hateful."""

import csv
import random

from hypothesis import strategies as st
from lxml import etree

WORDS = {
    "en": {
        "0": "garden roses tulips compost seeds hedge spade orchard",
        "1": "ocean sailing harbour anchor waves tide lighthouse gulls",
        "2": "violin concert melody piano choir rhythm drums opera",
        "all": "the today lovely morning really think friends weekend coffee rain and new big #USER# #URL# ! 😎",
    },
    "es": {
        "0": "jardín rosas semillas huerto maceta tomates pala flores",
        "1": "océano velero puerto ancla olas marea faro gaviotas",
        "2": "violín concierto melodía piano coro ritmo tambor ópera",
        "all": "el hoy bonita mañana creo amigos finde café lluvia y nuevo grande #USER# #URL# ¿qué 😎",
    },
}


def post(rng, lang, label):
    words = rng.choices(WORDS[lang]["all"].split(), k=rng.randint(2, 7)) + rng.choices(WORDS[lang][label].split(), k=2)
    return " ".join(rng.sample(words, len(words)))


def feeds(n_authors=12, n_posts=12, lang="en", seed=0, labels="01"):
    rng = random.Random(f"{lang}{seed}")
    truth = [labels[i % len(labels)] for i in range(n_authors)]
    return [[post(rng, lang, label) for _ in range(n_posts)] for label in truth], truth


def author_xml(posts, **attributes):
    root = etree.Element("author", attributes)
    documents = etree.SubElement(root, "documents")
    for text in posts:
        etree.SubElement(documents, "document").text = etree.CDATA(text)
    return etree.tostring(root, encoding="utf-8", pretty_print=True)


def write_corpus(folder, langs=("en", "es"), **options):
    """Returns the same authors as rows of (author, lang, text, label)."""
    rows = []
    for lang in langs:
        (folder / lang).mkdir(parents=True)
        lines = []
        for number, (posts, label) in enumerate(zip(*feeds(lang=lang, **options), strict=True)):
            name = f"person{lang}{number:04}"
            (folder / lang / f"{name}.xml").write_bytes(author_xml(posts, lang=lang, **{"class": label}))
            lines.append(f"{name}:::{label}\n")
            rows += [(name, lang, text, label) for text in posts]
        (folder / lang / "truth.txt").write_text("".join(lines))
    return rows


def write_csv(path, rows, header=("author", "lang", "text", "label"), **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows([header, *rows])
    return path


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def predictions(folder):
    return {path.stem: etree.parse(path).getroot().get("type") for path in sorted(folder.glob("e?/*"))}


@st.composite
def damaged(draw, content):
    """`content` with a few stretches overwritten, removed or added."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        patch = draw(st.one_of(st.binary(max_size=4), st.sampled_from([*map(str.encode, '",\n\r\t<>&{}[]\\\0')])))
        content = content[:start] + patch + content[start + draw(st.sampled_from([0, len(patch), 9, 10**9])) :]
    return content
