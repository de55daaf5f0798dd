"""Train a compact bidirectional language model of ELMo's architecture."""

import math
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from hsprofile.errors import InputError
from hsprofile.paper.elmo.layout import shapes
from hsprofile.paper.elmo.network import BiLM, as_rows
from hsprofile.progress import progress
from hsprofile.text.tokens import Sentence

OPTIONS: dict[str, Any] = {
    "char_cnn": {
        "activation": "relu",
        "embedding": {"dim": 16},
        "filters": [[1, 16], [2, 32], [3, 64], [4, 80], [5, 64]],
        "max_characters_per_token": 20,
        "n_characters": 262,
        "n_highway": 1,
    },
    "lstm": {
        "cell_clip": 3,
        "dim": 256,
        "n_layers": 2,
        "proj_clip": 3,
        "projection_dim": 128,
        "use_skip_connections": True,
    },
}
MAX_VOCABULARY = 20_000
MAX_SENTENCE = 48
HELD_OUT_ONE_IN = 50
BATCH_TOKENS = 1024
PEAK_RATE = 3e-3
_WORDS_PER_PART = 192


@dataclass(frozen=True)
class Pretrained:
    weights: dict[str, np.ndarray]
    report: dict[str, float]


class LanguageModel:
    """The biLM with a softmax over a vocabulary. Only the biLM is kept, so the weights hold no word list."""

    def __init__(self, counts: Counter[str], options: dict[str, Any]) -> None:
        common = [(word, n) for word, n in counts.most_common(MAX_VOCABULARY) if n >= 2]
        self.index = {word: i for i, (word, _) in enumerate(common, 1)}  # 0 stands for every other word
        frequencies = torch.tensor([counts.total() - sum(n for _, n in common) + 1, *(n for _, n in common)])
        self.unigram = (frequencies / frequencies.sum()).log()
        self.bilm = BiLM(options, {name: _initial(name, shape) for name, shape in shapes(options).items()}, xp=torch)
        size = len(frequencies)
        cutoffs = [cutoff for cutoff in (500, 2500, 8000) if cutoff < size] or [size - 1]
        width = options["lstm"]["projection_dim"]
        self.softmax = torch.nn.AdaptiveLogSoftmaxWithLoss(width, size, cutoffs, div_value=1.6, head_bias=True)

    def log_likelihoods(self, batch: Sequence[Sentence]) -> tuple[Tensor, Tensor]:
        """Of each word given its left context, then given its right one; and the same words under the unigram model."""
        words, rows = as_rows(batch)
        states = self.bilm.contextualise(self._embed(words), rows, self.bilm.options["lstm"]["n_layers"], before=True)
        targets = torch.tensor([self.index.get(word, 0) for sentence in batch for word in sentence]).repeat(2)
        return self.softmax(torch.cat(states), targets).output, self.unigram[targets]

    def _embed(self, words: list[str]) -> Tensor:
        """Short words are embedded apart from long ones, to save convolving over padding."""
        order = np.argsort([len(word) for word in words], kind="stable")
        parts = np.array_split(order, math.ceil(len(words) / _WORDS_PER_PART))
        embedded = torch.cat([self.bilm.embed([words[row] for row in part]) for part in parts])
        return embedded[torch.from_numpy(order.argsort())]


def pretrain(
    sentences: Iterable[Sentence], *, epochs: int, seed: int = 0, options: dict[str, Any] = OPTIONS
) -> Pretrained:
    """Fit on all but one distinct post in 50, and report perplexity on those, averaged over the two directions."""
    train: list[Sentence] = []
    held_out: list[Sentence] = []
    for sentence in sorted({sentence[:MAX_SENTENCE] for sentence in sentences if sentence}):
        (train if zlib.crc32(" ".join(sentence).encode()) % HELD_OUT_ONE_IN else held_out).append(sentence)
    if len(train) < 100 or not held_out:
        raise InputError(f"pretraining needs some hundreds of distinct posts, and got {len(train) + len(held_out)}")

    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    counts = Counter(word for sentence in train for word in sentence)
    model = LanguageModel(counts, options)
    batches = [batch for _ in range(epochs) for batch in _batches(train, rng)]
    parameters = [*model.bilm.weights.values(), *model.softmax.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.05, betas=(0.9, 0.98), fused=True)
    for step, batch in enumerate(progress(batches, "pretraining"), 1):
        optimiser.param_groups[0]["lr"] = PEAK_RATE * min(step / 100, 1 - (step - 1) / len(batches))
        optimiser.zero_grad()
        torch.autograd.backward(-model.log_likelihoods(batch)[0].mean())
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()

    with torch.no_grad():
        ours, unigram = map(torch.cat, zip(*map(model.log_likelihoods, _batches(held_out, rng)), strict=True))
    report = {
        "training_posts": len(train),
        "training_tokens": counts.total(),
        "held_out_posts": len(held_out),
        "vocabulary": len(model.unigram),
        "epochs": epochs,
        "perplexity": round(math.exp(-ours.mean()), 1),
        "unigram_perplexity": round(math.exp(-unigram.mean()), 1),
    }
    return Pretrained({name: weight.detach().numpy() for name, weight in model.bilm.weights.items()}, report)


def _initial(name: str, shape: tuple[int, ...]) -> Tensor:
    if len(shape) == 1:
        weight = torch.full(shape, -2.0 if name.endswith("b_carry") else 0.0)  # highways start nearly transparent
    else:
        weight = torch.randn(shape) / (1 if name == "char_embed" else math.sqrt(math.prod(shape[:-1])))
    return weight.requires_grad_()


def _batches(sentences: list[Sentence], rng: np.random.Generator) -> list[list[Sentence]]:
    """Shuffled batches of sentences of like length, which take fewer LSTM steps than mixed ones."""
    lengths = np.array([len(sentence) + 2 for sentence in sentences])
    order = np.argsort(lengths * rng.uniform(1, 1.5, len(lengths)))
    batches = np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // BATCH_TOKENS)) + 1)
    return [[sentences[row] for row in batches[i]] for i in rng.permutation(len(batches))]
