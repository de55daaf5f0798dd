"""All that a saved folder can hold. These names never change, and a change of fields needs a migration."""

from dataclasses import fields
from pkgutil import resolve_name

# By name, so that loading a model imports only the classes that it holds.
KINDS = {
    "author-topics": "paper.topics.AuthorTopics",
    "average": "paper.averages.Average",
    "bag-of-words": "paper.ngrams.BagOfWords",
    "char-trigrams": "paper.ngrams.CharTrigrams",
    "classifier-rates": "authors.blocks.post_rates.ClassifierRates",
    "counting": "authors.counting.Counting",
    "elmo": "paper.elmo.encoder.Elmo",
    "encoded-scorer": "authors.blocks.retired_scorers.EncodedScorer",
    "fasttext": "paper.fasttext.FastText",
    "forest": "paper.forest.Forest",
    "habits": "authors.blocks.retired.Habits",
    "linear-profiler": "authors.linear.LinearProfiler",
    "mean-embedding": "authors.blocks.embeddings.MeanEmbedding",
    "ngram-scorer": "authors.blocks.retired_scorers.NgramScorer",
    "plain-profiler": "authors.plain.PlainProfiler",
    "post-classifier": "posts.classifier.PostClassifier",
    "post-evidence": "authors.blocks.retired_scorers.PostEvidence",
    "post-head": "posts.reader.Head",
    "post-reader": "posts.reader.Reader",
    "post-screen": "posts.screen.Screen",
    "post-stage": "posts.reader.Stage",
    "post-topics": "paper.topics.PostTopics",
    "scorers": "authors.blocks.retired_scorers.Scorers",
    "svm": "paper.svm.Svm",
    "transformer": "encoders.transformer.Transformer",
    "unigrams": "authors.blocks.retired.Unigrams",
    "user2vec": "paper.user2vec.User2Vec",
    "vocabulary": "authors.blocks.vocabulary.Vocabulary",
    "word-rates": "authors.blocks.word_rates.WordRates",
    "word-uses": "authors.blocks.word_uses.WordUses",
}
_NAMES = {f"hsprofile.{path}": name for name, path in KINDS.items()}


def class_of(name: str) -> type:
    module, _, attribute = KINDS[name].rpartition(".")
    found: type = resolve_name(f"hsprofile.{module}:{attribute}")
    return found


def name_of(kind: type) -> str | None:
    return _NAMES.get(f"{kind.__module__}.{kind.__qualname__}")


def saved_fields(name: str) -> list[str]:
    """The fields that a folder stores for a part of this kind."""
    return [field.name for field in fields(class_of(name)) if field.metadata.get("saved", True)]
