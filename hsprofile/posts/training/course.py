"""Training the post classifier, from the examples to the calibrated whole."""

import hashlib
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TypeVar

import torch
from tokenizers import Tokenizer

from hsprofile.errors import InputError
from hsprofile.posts.classifier import PostClassifier
from hsprofile.posts.pieces import WINDOW, runs
from hsprofile.posts.reader import Reader
from hsprofile.posts.training.batches import BATCH_SIZE, batches, varied
from hsprofile.posts.training.calibration import calibrated, can_calibrate
from hsprofile.posts.training.examples import UNLABELLED, Example, Material, part
from hsprofile.posts.training.export import export, input_ranges, restore
from hsprofile.posts.training.network import Network
from hsprofile.posts.training.teaching import Lesson, lesson, teach_early_head, teach_screen
from hsprofile.posts.training.tuning import Objective, tune
from hsprofile.posts.training.vocabulary import cut_vocabulary

T = TypeVar("T")

_RANGE_SAMPLE = 300  # posts that set the 8-bit scales
_LESSON_SAMPLE = 50_000  # the most texts of each sort that the shortcuts are taught on
_KEPT_FROM_START = 0.3  # of the earlier weights, against forgetting and overfitting (Wortsman et al. 2022)
_MIN_STEPS, _PASSES = 20, 3


@dataclass(frozen=True, kw_only=True)
class Course:
    """What the classifier learns from, and where it starts: a trained classifier, or the folder of an encoder."""

    start: PostClassifier | Path
    examples: Sequence[Example]
    ordinary: Sequence[Example] = ()
    tweets: Sequence[str] = ()  # plain, without labels
    n_examples: int | None = None
    rate: float
    seed: int = 0
    device: str = "cpu"
    say: Callable[[str], None] = print

    def train(self, checkpoint: Path) -> PostClassifier:
        """Goes on from `checkpoint` if it exists. The caller removes it, once the classifier is saved."""
        reader = self.fine_tune(checkpoint)
        self.say("teaching the screen")
        return self.finish(reader, lesson(reader, self.lesson_texts()), self.held_out_answers(reader))

    @cached_property
    def fingerprint(self) -> str:
        """Differs between any two courses that must not share a checkpoint."""
        start = self.start.fingerprint if isinstance(self.start, PostClassifier) else str(self.start)
        content = start, self.examples, self.ordinary, self.tweets, self.n_examples, self.rate, self.seed
        return hashlib.sha256(ascii(content).encode()).hexdigest()[:12]

    @cached_property
    def material(self) -> Material:
        examples = self.examples
        if self._earlier is None and not any(example.held_out for example in examples):
            examples = [each._replace(held_out=zlib.crc32(each.text.encode()) % 10 == 0) for each in examples]
        # The label of a long post may rest on the part that would be cut off. Coded posts are too few to spare.
        usable = [each for each in examples if each.kind != UNLABELLED or self._fits(each.text)]
        if n_long := len(examples) - len(usable):
            self.say(f"left out: {n_long:,} labelled posts of over {WINDOW} word pieces")
        material = part(usable, self.ordinary)
        labels = {each.hate >= 0.5 for each in material.coded + material.labelled + material.ordinary if each.hate >= 0}
        if len(labels) < 2:
            raise InputError("training needs both hateful posts and others")
        return material

    def fine_tune(self, checkpoint: Path) -> Reader:
        tokenizer, kept_pieces = self._vocabulary
        material = self.material
        torch.manual_seed(self.seed)
        network = (
            Network.pretrained(self.start, kept_pieces) if isinstance(self.start, Path) else restore(self.start.reader)
        )
        objective = Objective(network, max(example.source for example in self.examples))
        try:
            objective.to(self.device)
        except (RuntimeError, AssertionError) as error:
            raise InputError(f"the device {self.device} cannot be used ({error}): try --device cpu") from error

        n_examples = self.n_examples or max(_MIN_STEPS * BATCH_SIZE, _PASSES * len(material.coded + material.labelled))
        n_steps = -(-n_examples // BATCH_SIZE)
        stream = batches(material, tokenizer, n_steps=n_steps, seed=self.seed)
        tune(objective, stream, n_steps=n_steps, rate=self.rate, checkpoint=checkpoint, say=self.say)
        network.cpu()
        if self._earlier:
            network.blend(restore(self._earlier.reader), _KEPT_FROM_START)

        sample = _sample(material.coded + material.labelled, _RANGE_SAMPLE, Random(self.seed))
        ranges = input_ranges(network, [runs(tokenizer.encode(each.text).ids)[0] for each in sample])
        return export(network, tokenizer, ranges)

    def lesson_texts(self) -> list[str]:
        """Posts of every sort, the labelled ones varied as in training."""
        rng, material = Random(self.seed), self.material
        harmless = [example.text for example in material.ordinary]
        labelled = [*_sample(material.coded, _LESSON_SAMPLE, rng), *_sample(material.labelled, _LESSON_SAMPLE, rng)]
        held_out = {example.text for example in material.held_out}
        tweets = [text for text in self.tweets if text not in held_out]
        texts = [varied(example.text, harmless, rng) for example in labelled]
        texts += _sample(harmless, _LESSON_SAMPLE, rng) + _sample(tweets, _LESSON_SAMPLE, rng)
        return list(dict.fromkeys(texts))

    def held_out_answers(self, reader: Reader) -> Lesson:
        return lesson(reader, [example.text for example in self.material.held_out])

    def finish(self, reader: Reader, taught: Lesson, answers: Lesson) -> PostClassifier:
        """Add the shortcuts and calibrate. Without ordinary posts to learn from, the earlier shortcuts are adapted."""
        adapted = None if self.ordinary else self._earlier
        head = teach_early_head(reader.early.head, taught, start=adapted.reader.early.head if adapted else None)
        reader = replace(reader, early=replace(reader.early, head=head))
        screen = teach_screen(taught, start=adapted.screen if adapted else None, seed=self.seed)
        if can_calibrate(self.material.held_out):
            return calibrated(PostClassifier(screen=screen, reader=reader), self.material.held_out, answers)
        if self._earlier:
            self.say("too few held-out posts to calibrate on: the earlier calibration stays")
            return replace(self._earlier, screen=screen, reader=replace(reader, gate=self._earlier.reader.gate))
        self.say("too few held-out posts to calibrate on: the probabilities are the network's own")
        return PostClassifier(screen=screen, reader=reader)

    @property
    def _earlier(self) -> PostClassifier | None:
        return self.start if isinstance(self.start, PostClassifier) else None

    @cached_property
    def _vocabulary(self) -> tuple[Tokenizer, list[int]]:
        if isinstance(self.start, PostClassifier):
            return self.start.reader.tokenizer, []
        return cut_vocabulary(self.start, [*(each.text for each in (*self.examples, *self.ordinary)), *self.tweets])

    def _fits(self, text: str) -> bool:
        return len(self._vocabulary[0].encode(text).ids) <= WINDOW


def _sample(items: Sequence[T], most: int, rng: Random) -> list[T]:
    return rng.sample(items, min(most, len(items)))
