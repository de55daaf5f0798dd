"""One of PAN's XML files."""

import re
from contextlib import suppress

from lxml import etree

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.author import language_code
from hsprofile.io.files import File

_LARGEST_PREDICTION = 2000  # bytes


def parse_xml(data: bytes) -> etree._Element:
    """Nothing is fetched, and libxml2 itself caps entity expansion, and depth at 256."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)  # type: ignore[arg-type]
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"it is not well-formed XML: {error.msg}" if data else "it is empty") from error


def read_documents(file: File, lang: str) -> tuple[str, ...]:
    """The posts of an author who is taken to write in `lang`."""
    root = parse_xml(file.read())
    documents = root.iter("{*}document", "{*}Document", "{*}DOCUMENT")
    posts = tuple("".join(map(str, post.itertext())) if len(post) else post.text or "" for post in documents)
    if not posts and (_holds_something_else(root) or _gives_a_verdict(root)):
        raise InputError("it is not an <author> with posts in <document> elements")
    if cause := limits.excess(len(posts), max(map(len, posts), default=0), 0):
        raise InputError(cause)
    if (declared := language_code(root.get("lang", ""))) not in ("", lang):
        raise InputError(f'it says lang="{declared}" but lies in the folder for {lang}')
    return posts


def is_prediction(file: File) -> bool:
    """Whether the file is one that `predict` writes."""
    with suppress(InputError):
        return file.size < _LARGEST_PREDICTION and _gives_a_verdict(parse_xml(file.read()))
    return False


def _gives_a_verdict(root: etree._Element) -> bool:
    return len(root) == 0 and bool(root.get("type"))


def _holds_something_else(root: etree._Element) -> bool:
    return not re.search(r"(?i)author$", root.tag) or any(text.strip() for text in root.itertext())
