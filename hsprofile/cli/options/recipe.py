"""Departures from a recipe."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hsprofile.cli.options.values import Files, Names, Positive, Seed
from hsprofile.encoders.runtime import Runtime
from hsprofile.recipes import Options

RecipeName = Annotated[str, Parameter(metavar="NAME", help="paper, evidence or deep.")]


@Parameter(name="*", group="The recipe")
@dataclass(frozen=True, kw_only=True)
class BlockOptions:
    """The settings of the paper's blocks."""

    seed: Seed = 0
    """The seed of every random choice."""
    elmo: Path | None = None
    """A folder with AllenNLP's options.json and weights.hdf5."""
    bert: Annotated[str | None, Parameter(metavar="NAME|DIR")] = None
    """The BERT blocks' encoder (default: bert-base-uncased, or multilingual BERT)."""
    fasttext: Path | None = None
    """A .bin or .vec file of word vectors."""
    tweets: Files = ()
    """Posts to train fastText on."""
    layer: int | None = None
    """ELMo's or BERT's layer (default: the last)."""
    margin: Positive | None = None
    """User2Vec's margin (default: the paper's)."""
    rate: Positive | None = None
    """User2Vec's learning rate (default: the paper's)."""

    def options(self, runtime: Runtime = Runtime()) -> Options:
        return Options(**asdict(self), runtime=runtime)

    def given(self) -> list[str]:
        """The options that were set, other than the seed."""
        return [name for name, value in asdict(self).items() if name != "seed" and value not in (None, ())]


@dataclass(frozen=True, kw_only=True)
class RecipeOptions(BlockOptions):
    """Those settings, and the choice of blocks and classifier."""

    features: Names = ()
    """Blocks to use instead of the recipe's."""
    classifier: str | None = None
    """forest, svm or logistic, instead of the recipe's."""
    post_model: Path | None = None
    """A folder from `hsprofile train-posts`, for evidence and deep to build on (default: the shipped hate model)."""
    encoder: Annotated[str | None, Parameter(metavar="NAME|DIR")] = None
    """A Hugging Face encoder for the mean-embedding block, which the deep recipe then adds."""
    plant: Files = ()
    """text,label files to plant in training feeds; only where label 1 means hate."""
