from pathlib import Path

from hsprofile.authors import scorer_training as scorers
from hsprofile.cli.learning import announce
from hsprofile.cli.options.encoding import Encoding
from hsprofile.cli.options.values import Files, KnownLanguage, Output
from hsprofile.encoders import hub
from hsprofile.encoders.transformer import Transformer
from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.sources import language_of, read_posts, read_texts
from hsprofile.storage import folder as storage


def run(
    *,
    posts: Files,
    tweets: Files = (),
    lang: KnownLanguage | None = None,
    encoder: str | None = None,
    output: Output = Path("models/scorers"),
    encoding: Encoding = Encoding(),
) -> None:
    """Train the post scorers that the evidence and deep recipes use.

    Args:
        posts: text,label files, named for their language as in founta.en.csv.
        tweets: More posts, without labels, for the encoder to label.
        lang: The language of files whose names give none.
        encoder: A name or folder (default: multilingual MiniLM).
    """
    storage.check_replaceable(output, scorers.HOLDS)
    sets = [scorers.PostSet(path.name, _language(path, lang), *read_posts(path)) for path in posts]
    unlabelled: dict[str, list[str]] = {code: [] for code in LANGUAGES}
    for path in tweets:
        code = _language(path, lang)
        unlabelled[code] += read_texts(path, code)
    with encoding.caching():
        trained = scorers.train(sets, unlabelled, Transformer.open(encoder or hub.MINILM))
    announce("the scorers", output, scorers.save(output, trained, sets))


def _language(path: Path, default: str | None) -> str:
    if not (lang := language_of(path) or default):
        raise InputError(f"the language of {path} is unknown: pass --lang, or name it as in posts.en.csv")
    return str(lang)
