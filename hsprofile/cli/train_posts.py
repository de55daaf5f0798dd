from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from hsprofile.authors.hate import HOLDS, HateModel
from hsprofile.cli import say
from hsprofile.cli.learning import announce
from hsprofile.cli.options.values import Count, Files, Output, Positive, Seed
from hsprofile.encoders import hub
from hsprofile.encoders.runtime import DEVICE_VARIABLE, Runtime
from hsprofile.errors import InputError, require
from hsprofile.posts.training.examples import read_examples, read_ordinary, read_tweets
from hsprofile.storage import folder

_FRESH_RATE, _CONTINUING_RATE = 1e-4, 3e-5


def run(
    *,
    posts: Files,
    output: Output,
    abusive: Files = (),
    ordinary: Files = (),
    tweets: Files = (),
    start: Annotated[str | None, Parameter(metavar="NAME|DIR")] = None,
    encoder: Annotated[str | None, Parameter(metavar="NAME|DIR")] = None,
    examples: Count | None = None,
    rate: Positive | None = None,
    seed: Seed = 0,
    device: Annotated[str | None, Parameter(env_var=DEVICE_VARIABLE)] = None,
) -> None:
    """Train the post classifier, and save it as a hate model. Run the same command again to resume.

    Args:
        posts: Tables with a text column, and either a label (1 is hateful, 0 is not) or a code from the guide.
        output: The folder for the model.
        abusive: text,label tables in which 1 means abuse of any kind.
        ordinary: Authors' whole feeds. Their posts are taken as harmless, unless another file labels them.
        tweets: Posts without labels, for the vocabulary and for teaching the screen.
        start: Go on from this model, such as hate for the shipped one.
        encoder: Without --start, the encoder to fine-tune (default: multilingual MiniLM).
        examples: How many examples to learn from (default: three times the labelled posts).
        rate: The highest learning rate (default: 0.0001, or 0.00003 with --start).
        seed: The seed of every random choice.
        device: Where to train, such as cpu or cuda (default: a GPU, if any).
    """
    require("onnx", extra="train")
    require("torch", extra="train")
    from hsprofile.posts.training.course import Course

    if start and encoder:
        raise InputError("--start goes on from a trained model and --encoder begins afresh: give only one")
    folder.check_replaceable(output, HOLDS)
    earlier = HateModel.open(start) if start else None
    name = encoder or hub.MINILM
    files = [*((path, False) for path in posts), *((path, True) for path in abusive)]
    course = Course(
        examples=[e for n, (path, abuse) in enumerate(files, 1) for e in read_examples(path, source=n, abuse=abuse)],
        ordinary=[example for path in ordinary for example in read_ordinary(path)],
        tweets=[text for path in tweets for text in read_tweets(path)],
        start=earlier.classifier if earlier else hub.locate(name, hub.REVISIONS.get(name)),
        n_examples=examples,
        rate=rate or (_CONTINUING_RATE if earlier else _FRESH_RATE),
        seed=seed,
        device=Runtime(device=device).torch_device(),
        say=say,
    )
    checkpoint = output.resolve().with_name(f"{output.resolve().name}.{course.fingerprint}.checkpoint")
    model = HateModel(course.train(checkpoint))
    card = model.card + _sources(start or name, [*posts, *abusive, *ordinary, *tweets])
    announce("the model", output, replace(model, card=card).save(output))
    checkpoint.unlink()


def _sources(start: str, paths: Sequence[Path]) -> str:
    listing = "".join(f"- `{path.name}`\n" for path in paths)
    return f"\nIt started from `{Path(start).name}`, and learned from:\n\n{listing}"
