"""Assemble the page. Users' text enters only as compressed JSON, which the script shows as text nodes."""

import base64
import hashlib
import zlib
from collections.abc import Sequence
from importlib.resources import files

from hsprofile.report.shapes import Report, to_json

_STYLES = ("page", "feed", "print")
# They share one scope, as a single script. Only the last runs anything as it loads.
_SCRIPTS = (
    *("dom", "data", "words", "view", "verdicts", "search", "decisions", "csv", "export", "import"),
    *("summary", "checks", "filters", "list", "timeline", "post", "feed", "author", "keys", "main"),
)


def render(report: Report, chunks: Sequence[bytes]) -> str:
    """The page for a report and its feeds, which come in blocks of JSON that the script unpacks when it needs them."""
    style = "\n".join(_read(f"{name}.css") for name in _STYLES)
    script = "\n".join(['"use strict";', *(_read(f"{name}.js") for name in _SCRIPTS)])
    policy = f"default-src 'none'; style-src {_source_hash(style)}; script-src {_source_hash(script)}"
    blocks = [_block("report", to_json(report)), *(_block(f"chunk-{n}", chunk) for n, chunk in enumerate(chunks))]
    return _read("page.html").format(policy=policy, style=style, script=script, data="\n".join(blocks))


def _block(name: str, content: bytes) -> str:
    packed = zlib.compress(content, level=1)  # the higher levels take several times as long, to save a tenth
    return f'<script id="{name}" type="application/octet-stream">{base64.b64encode(packed).decode()}</script>'


def _read(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text("utf-8")


def _source_hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
