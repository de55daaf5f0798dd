from argparse import Namespace
from pathlib import Path

from hsprofile.authors import scorer_training as scorers
from hsprofile.storage import folder as storage
from hsprofile.cli.common import caching
from hsprofile.cli.learning import announce
from hsprofile.encoders import hub
from hsprofile.encoders.transformer import Transformer
from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.sources import language_of, read_posts, read_texts


def run(args: Namespace) -> None:
    storage.check_replaceable(args.output, scorers.HOLDS)
    sets = [scorers.PostSet(path.name, _language(args, path), *read_posts(path)) for path in args.posts]
    tweets: dict[str, list[str]] = {lang: [] for lang in LANGUAGES}
    for path in args.tweets:
        lang = _language(args, path)
        tweets[lang] += read_texts(path, lang)
    with caching(args.cache):
        trained = scorers.train(sets, tweets, Transformer.open(args.encoder or hub.MINILM))
    announce("the scorers", args.output, scorers.save(args.output, trained, sets))


def _language(args: Namespace, path: Path) -> str:
    if not (lang := language_of(path) or args.lang):
        raise InputError(f"the language of {path} is unknown: pass --lang, or name it as in posts.en.csv")
    return str(lang)
