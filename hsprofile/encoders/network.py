"""A Hugging Face network and its tokenizer, run on batches of posts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from hsprofile.encoders.loading import first_line, read, read_module
from hsprofile.errors import ModelError

# Small enough on the CPU for a batch's activations to stay in cache.
_CPU_BATCH_PIECES, _GPU_BATCH_PIECES = 1024, 32768
_PROBE = "Rain at last, and the garden smells of it. ¡Qué día!"
_MIN_INT8_COSINE = 0.98


@dataclass(frozen=True)
class Network:
    tokenizer: Any
    word_tokenizer: Any  # gives every word the space before it, which some vocabularies spell out
    module: Any
    device: str
    layer: int | None  # its place in `hidden_states`; None is the network's output

    @classmethod
    def load(cls, folder: Path, device: str, *, layer: int | None, legacy: bool) -> Self:
        """On the CPU it runs in 8 bits, unless that would spoil its vectors, as it does those of some decoders."""
        # A legacy encoder ends at its layer, so any final normalisation is applied there. Others keep one layer more.
        depth = layer and min(layer if legacy else layer + 1, read("AutoConfig", folder).num_hidden_layers)
        word_tokenizer = read("AutoTokenizer", folder, add_prefix_space=True)
        tokenizers = word_tokenizer if legacy else read("AutoTokenizer", folder), word_tokenizer
        network = cls(*tokenizers, read_module(folder, depth, device), device, None if legacy else layer)
        exact = network._probe(folder)
        if device == "cpu":
            from hsprofile.encoders.int8 import quantise

            quantise(network.module)
            if not legacy and _mean_cosine(exact, network._probe(folder)) < _MIN_INT8_COSINE:
                return cls(*tokenizers, read_module(folder, depth, device), device, layer)
        return network

    @property
    def max_pieces(self) -> int:
        """How many pieces it has positions for."""
        table = getattr(getattr(self.module, "embeddings", None), "position_embeddings", None)
        padding = getattr(table, "padding_idx", None)  # RoBERTa's positions start after that row
        n_positions = getattr(self.module.config, "max_position_embeddings", None) or 0
        if n_positions <= 0:  # positions are relative
            return _GPU_BATCH_PIECES
        return int(n_positions if padding is None else n_positions - padding - 1)

    def tokenize(self, inputs: Sequence[Any], *, max_pieces: int | None, are_words: bool = False) -> Any:
        """Texts, or lists of words, cut to `max_pieces` or else to the tokenizer's own limit."""
        limit = min(max_pieces or self.tokenizer.model_max_length, self.max_pieces)
        tokenizer = self.word_tokenizer if are_words else self.tokenizer
        return tokenizer(list(inputs), truncation=True, max_length=limit, is_split_into_words=are_words)

    def states(self, pieces: Sequence[list[int]]) -> Iterator[tuple[int, np.ndarray]]:
        """Each row's states, in batches of equal length: no padding to pay for, and none to move a post's vector."""
        by_length = defaultdict(list)
        for row, ids in enumerate(pieces):
            by_length[len(ids)].append(row)
        for row in by_length.pop(0, []):  # a decoder adds no marks, so an empty text has no piece
            yield row, np.zeros((0, self.module.config.hidden_size), np.float32)
        for length, rows in sorted(by_length.items()):
            size = max(1, (_CPU_BATCH_PIECES if self.device == "cpu" else _GPU_BATCH_PIECES) // length)
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                yield from zip(batch, self._run([pieces[row] for row in batch]), strict=True)

    def _run(self, pieces: list[list[int]]) -> np.ndarray:
        import torch

        with torch.inference_mode():
            output = self.module(torch.tensor(pieces, device=self.device), output_hidden_states=bool(self.layer))
        states = output.hidden_states[self.layer] if self.layer else output[0]
        return np.asarray(states.cpu().numpy())

    def _probe(self, folder: Path) -> np.ndarray:
        """The states of one sentence. Refuses a network that cannot give them."""
        try:
            batch = self.tokenize([_PROBE.split()], max_pieces=None, are_words=True)
            batch.word_ids(0)
            return np.asarray(self._run(batch["input_ids"]).reshape(-1, self.module.config.hidden_size))
        except Exception as error:  # each architecture fails in its own way
            raise ModelError(
                f"the model in {folder} cannot encode text ({first_line(error)}): choose another"
            ) from error


def _mean_cosine(one: np.ndarray, other: np.ndarray) -> float:
    lengths = np.linalg.norm(one, axis=1) * np.linalg.norm(other, axis=1)
    return float(np.mean((one * other).sum(1) / lengths))
