"""All that a saved folder can hold. These names and the classes' fields are the format: change neither unversioned."""

from hsprofile.encoders.elmo.encoder import Elmo
from hsprofile.encoders.fasttext import FastText
from hsprofile.encoders.transformer import Transformer
from hsprofile.features.averages import Average
from hsprofile.features.embeddings import MeanEmbedding
from hsprofile.features.evidence import PostEvidence
from hsprofile.features.habits import Habits
from hsprofile.features.ngrams import BagOfWords, CharTrigrams
from hsprofile.features.scorers import EncodedScorer, NgramScorer, Scorers
from hsprofile.features.topics import AuthorTopics, PostTopics
from hsprofile.features.unigrams import Unigrams
from hsprofile.features.user2vec import User2Vec
from hsprofile.features.vocabulary import Vocabulary
from hsprofile.model.forest import Forest
from hsprofile.model.linear import LinearProfiler
from hsprofile.model.profiler import PlainProfiler
from hsprofile.model.svm import Svm

KINDS: dict[str, type] = {
    "author-topics": AuthorTopics,
    "average": Average,
    "bag-of-words": BagOfWords,
    "char-trigrams": CharTrigrams,
    "elmo": Elmo,
    "encoded-scorer": EncodedScorer,
    "fasttext": FastText,
    "forest": Forest,
    "habits": Habits,
    "linear-profiler": LinearProfiler,
    "mean-embedding": MeanEmbedding,
    "ngram-scorer": NgramScorer,
    "plain-profiler": PlainProfiler,
    "post-evidence": PostEvidence,
    "post-topics": PostTopics,
    "scorers": Scorers,
    "svm": Svm,
    "transformer": Transformer,
    "unigrams": Unigrams,
    "user2vec": User2Vec,
    "vocabulary": Vocabulary,
}
