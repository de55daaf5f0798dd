"""The public names. docs/python.md shows them in use."""

from collections.abc import Sequence
from pathlib import Path

from hsprofile.authors.blocks.base import Block
from hsprofile.authors.explanation import Explanation
from hsprofile.authors.model import Model
from hsprofile.authors.profiler import Profiler
from hsprofile.encoders.runtime import Runtime
from hsprofile.errors import HsprofileError
from hsprofile.recipes import Builder, Options
from hsprofile.records import Score

__all__ = ["Explanation", "HsprofileError", "Model", "Score", "block", "load", "recipe"]


def load(
    model: str | Path | Sequence[str | Path] = "hate", *, device: str | None = None, cache: str | Path | None = None
) -> Model:
    """A shipped model by name, or the folder of one that you trained.

    Several models of the same labels, in a list or with commas between their names, give their mean probability.
    `device` is where a Hugging Face encoder runs, and `cache` is a folder in which encodings are kept.

    >>> load("evidence")
    Model('evidence', languages=['en', 'es'])
    """
    return Model.load(model, Runtime.chosen(device=device, cache=cache))


def recipe(
    name: str,
    lang: str,
    *,
    features: Sequence[str] | None = None,
    classifier: str | None = None,
    elmo: str | Path | None = None,
    bert: str | None = None,
    fasttext: str | Path | None = None,
    tweets: Sequence[str | Path] = (),
    layer: int | None = None,
    margin: float | None = None,
    rate: float | None = None,
    encoder: str | None = None,
    post_model: str | Path | None = None,
    plant: Sequence[str | Path] = (),
    seed: int = 0,
    device: str | None = None,
    cache: str | Path | None = None,
) -> Profiler:
    """An unfitted scikit-learn classifier over feeds. The keywords are the options of `train.py`.

    Once fitted, it can also `save` itself as a model and `explain` a feed.

    >>> feeds = [["the tide is in"], ["the roses are out"]] * 4
    >>> fitted = recipe("evidence", "en", features=["unigrams"]).fit(feeds, ["sea", "garden"] * 4)
    >>> fitted.predict([["high tide"]]).tolist()
    ['sea']
    """
    options = Options(
        features=features,
        classifier=classifier,
        elmo=elmo,
        bert=bert,
        fasttext=fasttext,
        tweets=tweets,
        layer=layer,
        margin=margin,
        rate=rate,
        encoder=encoder,
        post_model=post_model,
        plant=plant,
        seed=seed,
        runtime=Runtime.chosen(device=device, cache=cache),
    )
    return Builder(lang, options).profiler(name)


def block(
    name: str,
    lang: str,
    *,
    elmo: str | Path | None = None,
    bert: str | None = None,
    fasttext: str | Path | None = None,
    tweets: Sequence[str | Path] = (),
    layer: int | None = None,
    margin: float | None = None,
    rate: float | None = None,
    encoder: str | None = None,
    post_model: str | Path | None = None,
    seed: int = 0,
    device: str | None = None,
    cache: str | Path | None = None,
) -> Block:
    """An unfitted scikit-learn transformer over feeds, by its name in `train.py --features`.

    >>> block("bow", "en").fit_transform([["high tide"], ["low tide"], ["tide tables"]]).toarray().tolist()
    [[1.0], [1.0], [1.0]]
    """
    options = Options(
        elmo=elmo,
        bert=bert,
        fasttext=fasttext,
        tweets=tweets,
        layer=layer,
        margin=margin,
        rate=rate,
        encoder=encoder,
        post_model=post_model,
        seed=seed,
        runtime=Runtime.chosen(device=device, cache=cache),
    )
    return Builder(lang, options).block(name)
