"""The one place that says which blocks and which classifier make a named model."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hsprofile.authors.blocks.base import Block, posts_of
from hsprofile.authors.blocks.embeddings import MeanEmbedding
from hsprofile.authors.blocks.post_rates import ClassifierRates
from hsprofile.authors.blocks.word_rates import WordRates
from hsprofile.authors.blocks.word_uses import WordUses
from hsprofile.authors.feed import Feed
from hsprofile.authors.hate import HateModel
from hsprofile.authors.linear import LinearProfiler
from hsprofile.authors.plain import PlainProfiler
from hsprofile.authors.planting import Pool
from hsprofile.authors.profiler import Profiler
from hsprofile.encoders import hub
from hsprofile.encoders.base import Encoder
from hsprofile.encoders.runtime import Runtime
from hsprofile.encoders.transformer import Transformer
from hsprofile.errors import InputError, option
from hsprofile.io.author import LANGUAGES
from hsprofile.io.sources import for_language, read_posts, read_texts
from hsprofile.paper.averages import Average
from hsprofile.paper.elmo.encoder import Elmo
from hsprofile.paper.fasttext import FastText
from hsprofile.paper.forest import Forest
from hsprofile.paper.ngrams import BagOfWords, CharTrigrams
from hsprofile.paper.svm import Svm
from hsprofile.paper.tokens import sentence
from hsprofile.paper.topics import AuthorTopics, PostTopics
from hsprofile.paper.user2vec import User2Vec
from hsprofile.posts.classifier import PostClassifier
from hsprofile.storage import shipped


class Recipe(NamedTuple):
    features: Sequence[str]
    classifier: str


RECIPES = {
    "paper": Recipe(("bow", "char3", "user2vec-elmo", "author-lda"), "forest"),
    "evidence": Recipe(("unigrams", "ngram-evidence"), "logistic"),
    "deep": Recipe(("unigrams", "encoder-evidence"), "logistic"),
}


class BlockKind(NamedTuple):
    make: Callable[["Builder"], Block]
    reads: Sequence[str] = ()  # the `Options` that change it


_FASTTEXT, _ELMO, _BERT, _HINGE = ("fasttext", "tweets"), ("elmo", "layer"), ("bert", "layer"), ("margin", "rate")

# User2Vec's margins and rates are the paper's.
BLOCKS = {
    "bow": BlockKind(lambda b: BagOfWords(lang=b.lang)),
    "char3": BlockKind(lambda b: CharTrigrams(lang=b.lang)),
    "lda": BlockKind(lambda b: PostTopics(lang=b.lang)),
    "author-lda": BlockKind(lambda b: AuthorTopics(lang=b.lang)),
    "avg-fasttext": BlockKind(lambda b: Average(lang=b.lang, encoder=b.fasttext), _FASTTEXT),
    "avg-elmo": BlockKind(lambda b: Average(lang=b.lang, encoder=b.elmo), _ELMO),
    "avg-bert": BlockKind(lambda b: Average(lang=b.lang, encoder=b.bert), _BERT),
    "user2vec-fasttext": BlockKind(lambda b: b.user2vec(b.fasttext, margin=5, rate=0.1), _FASTTEXT + _HINGE),
    "user2vec-elmo": BlockKind(lambda b: b.user2vec(b.elmo, margin=15, rate=0.1), _ELMO + _HINGE),
    "user2vec-bert": BlockKind(lambda b: b.user2vec(b.bert, margin=5, rate=1), _BERT + _HINGE),
    "unigrams": BlockKind(lambda b: WordUses()),
    "ngram-evidence": BlockKind(lambda b: WordRates(screen=b.post_classifier.screen), ["post_model"]),
    "encoder-evidence": BlockKind(lambda b: ClassifierRates(classifier=b.post_classifier), ["post_model"]),
    "mean-embedding": BlockKind(lambda b: MeanEmbedding(encoder=b.sentence_encoder), ["encoder"]),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    """Departures from a recipe. docs/training.md explains each."""

    features: Sequence[str] | None = None
    classifier: str | None = None
    elmo: str | Path | None = None
    bert: str | None = None
    fasttext: str | Path | None = None
    tweets: Sequence[str | Path] = ()
    layer: int | None = None
    margin: float | None = None
    rate: float | None = None
    encoder: str | None = None
    post_model: str | Path | None = None
    plant: Sequence[str | Path] = ()
    seed: int = 0
    runtime: Runtime = Runtime()

    def __post_init__(self) -> None:
        for name in "features", "tweets", "plant":
            if isinstance(getattr(self, name), str | Path):
                raise InputError(f"{name} must be a list")

    def model_name(self, recipe: str) -> str:
        return "custom" if self.features or self.classifier else recipe


@dataclass(frozen=True)
class Builder:
    """Makes blocks and profilers for one language, opening each encoder once and only if a block needs it."""

    lang: str
    options: Options
    feeds: Sequence[Feed] = ()  # what fastText is trained on if no tweets are named

    def __post_init__(self) -> None:
        _check("language", self.lang, [*LANGUAGES])

    def block(self, name: str) -> Block:
        return _kind(name).make(self).reseed(self.options.seed)

    def profiler(self, name: str) -> Profiler:
        recipe = RECIPES[_check("recipe", name, [*RECIPES])]
        classifier = _check("classifier", self.options.classifier or recipe.classifier, ["forest", "svm", "logistic"])
        if self.options.plant and classifier != "logistic":
            raise InputError(f"{option('plant')} needs the logistic classifier, as in the evidence and deep recipes")
        names = self.options.features or self._blocks_of(name)
        self._warn_of_unread_options(names)
        blocks = {block: self.block(block) for block in names}
        profiler: Profiler
        if classifier == "logistic":
            profiler = LinearProfiler(blocks=blocks, pool=self._pool())
        else:
            profiler = PlainProfiler(blocks=blocks, classifier=Forest() if classifier == "forest" else Svm())
        return profiler.set_params(name=self.options.model_name(name), lang=self.lang).reseed(self.options.seed)

    def user2vec(self, encoder: Encoder, *, margin: float, rate: float) -> User2Vec:
        margin, rate = self.options.margin or margin, self.options.rate or rate
        return User2Vec(lang=self.lang, encoder=encoder, margin=margin, rate=rate)

    @cached_property
    def elmo(self) -> Elmo:
        folder = Path(self.options.elmo or shipped.FOLDER / "elmo")
        folder = folder / self.lang if (folder / self.lang).is_dir() else folder
        return Elmo.open(folder, layer=self.options.layer, runtime=self.options.runtime)

    @cached_property
    def bert(self) -> Transformer:
        default = hub.BERT if self.lang == "en" else hub.MULTILINGUAL_BERT
        return Transformer.open(self.options.bert or default, layer=self.options.layer, runtime=self.options.runtime)

    @cached_property
    def fasttext(self) -> FastText:
        if self.options.fasttext:
            return FastText.open(Path(self.options.fasttext))
        posts = [post for path in self.tweets for post in read_texts(path, self.lang)] or posts_of(self.feeds)
        if not posts:
            raise InputError(
                f"fastText needs vectors for {self.lang} ({option('fasttext')}) or training posts ({option('tweets')})"
            )
        return FastText.train((sentence(post, self.lang) for post in posts), cache=self.options.runtime.cache)

    @property
    def tweets(self) -> list[Path]:
        return for_language(self.options.tweets, self.lang)

    @cached_property
    def post_classifier(self) -> PostClassifier:
        return HateModel.open(shipped.locate(self.options.post_model or "hate")).classifier

    @cached_property
    def sentence_encoder(self) -> Transformer:
        return Transformer.open(self.options.encoder or hub.MINILM, runtime=self.options.runtime)

    def _warn_of_unread_options(self, blocks: Sequence[str]) -> None:
        of_any_block = {name for kind in BLOCKS.values() for name in kind.reads}
        read = {name for block in blocks for name in _kind(block).reads}
        for name in sorted(of_any_block - read):
            if getattr(self.options, name) not in (None, (), []):
                warnings.warn(f"{option(name)} has no effect on the blocks {', '.join(blocks)}", stacklevel=2)

    def _blocks_of(self, name: str) -> Sequence[str]:
        """Naming an encoder for `deep` adds that encoder's view of the posts."""
        extra = ["mean-embedding"] if name == "deep" and self.options.encoder else []
        return [*RECIPES[name].features, *extra]

    def _pool(self) -> Pool | None:
        if not self.options.plant:
            return None
        if not (files := for_language(self.options.plant, self.lang)):
            raise InputError(f"none of the files for {option('plant')} is for {self.lang}")
        return Pool.of([read_posts(path) for path in files])


def _kind(block: str) -> BlockKind:
    return BLOCKS[_check("block", block, [*BLOCKS])]


def _check(kind: str, name: str, known: Sequence[str]) -> str:
    if name not in known:
        raise InputError(f"there is no {kind} {name!r}: choose from {', '.join(known)}")
    return name
