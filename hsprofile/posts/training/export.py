"""The torch network as two 8-bit ONNX graphs, and back.

Every scale is fixed here, from sample posts. Scales taken from the batch at run time, as is usual, would let a post's
score move with its neighbours.
"""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer
from torch import Tensor, nn

from hsprofile.posts.labels import HATE
from hsprofile.posts.reader import Head, Reader, Stage
from hsprofile.posts.training.network import NORM_EPSILON, Network, Shape

# Seven-bit weights keep AVX2's pairwise 16-bit sums from saturating against eight-bit inputs.
_WEIGHT_LEVELS = 63
_CONTRIB = "com.microsoft"
_HEAD_PARTS = "salience", "output.weight", "output.bias"

Ranges = Mapping[str, tuple[np.ndarray, np.ndarray]]


def input_ranges(network: Network, windows: Sequence[list[int]]) -> Ranges:
    """The lowest and the highest value that each input of each linear layer takes on these windows."""
    ranges: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        by_piece = inputs[0][0].numpy()
        low, high = ranges.get(name, (0, 0))
        ranges[name] = np.minimum(low, by_piece.min(0)), np.maximum(high, by_piece.max(0))

    linear = [(name, module) for name, module in network.layers.named_modules() if isinstance(module, nn.Linear)]
    hooks = [module.register_forward_pre_hook(partial(note, f"layers.{name}")) for name, module in linear]
    with torch.inference_mode():
        for window in windows:
            network(torch.tensor([window]), torch.zeros(1, len(window)))
    for hook in hooks:
        hook.remove()
    return ranges


class _Graph:
    """Collects nodes. Weights keep their torch names, so that `restore` can find them."""

    def __init__(self, network: Network, ranges: Ranges) -> None:
        self.weights = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
        self.shape, self.ranges = network.shape, dict(ranges)
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, value: Any, name: str = "") -> str:
        name = name or f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def exact(self, name: str) -> str:
        return self.constant(self.weights[name], name)

    def rounded(self, name: str, levels: int) -> tuple[np.ndarray, np.ndarray]:
        """A matrix as whole numbers, and the scale of each row."""
        scales = np.abs(self.weights[name]).max(1).clip(1e-12) / levels
        return np.rint(self.weights[name] / scales[:, None]).astype(np.int8), scales

    def embed(self, pieces: str) -> str:
        whole, scales = self.rounded("pieces.weight", 127)
        rows = self.node("Gather", self.constant(whole, "pieces.weight"), pieces)
        row_scales = self.node("Gather", self.constant(scales[:, None], "pieces.weight.scales"), pieces)
        vectors = self.node("Mul", self.node("Cast", rows, to=TensorProto.FLOAT), row_scales)
        length = self.node("Shape", pieces, start=1)
        positions = self.node("Slice", self.exact("positions"), self.constant([0]), length)
        return self.norm("input_norm", vectors, positions)

    def norm(self, name: str, one: str, other: str) -> str:
        scale, bias = self.exact(f"{name}.weight"), self.exact(f"{name}.bias")
        return self.node("LayerNormalization", self.node("Add", one, other), scale, bias, epsilon=NORM_EPSILON)

    def operands(self, name: str, states: str) -> tuple[str, str, str, str, str, str]:
        """A linear layer's 8-bit input with its scale and zero, its 8-bit weights with their scales, and its bias."""
        low, high = float(self.ranges[name][0].min()), float(self.ranges[name][1].max())
        step = max(high - low, 1e-6) / 255
        scale, zero = self.constant(np.float32(step)), self.constant(np.uint8(round(-low / step)))
        whole, scales = self.rounded(f"{name}.weight", _WEIGHT_LEVELS)
        weights = self.constant(whole.T, f"{name}.weight"), self.constant(scales, f"{name}.weight.scales")
        return self.node("QuantizeLinear", states, scale, zero), scale, zero, *weights, self.exact(f"{name}.bias")

    def linear(self, name: str, states: str) -> str:
        inputs, scale, zero, weights, scales, bias = self.operands(name, states)
        return self.node("MatMulIntegerToFloat", inputs, weights, scale, scales, zero, "", bias, domain=_CONTRIB)

    def damped(self, name: str, states: str) -> str:
        """Move the size of a layer's few huge inputs into its weights, as SmoothQuant does (Xiao et al. 2023).

        After GELU, those inputs would leave the others only a few of the 256 levels.
        """
        low, high = self.ranges[name]
        reach = np.maximum(-low, high).clip(1e-6)
        damping = np.minimum(np.median(reach) / reach, 1) ** 0.5
        self.ranges[name] = low * damping, high * damping
        self.weights[f"{name}.weight"] = self.weights[f"{name}.weight"] / damping
        return self.node("Mul", states, self.constant(damping, f"{name}.weight.damping"))

    def attend(self, name: str, states: str) -> str:
        inputs, scale, zero, weights, scales, bias = self.operands(name, states)
        operands = inputs, weights, bias, scale, scales, "", zero
        return self.node("QAttention", *operands, domain=_CONTRIB, num_heads=self.shape.n_heads)

    def layers(self, numbers: range, states: str) -> str:
        for name in (f"layers.{number}" for number in numbers):
            attended = self.linear(f"{name}.mix", self.attend(f"{name}.project", states))
            states = self.norm(f"{name}.attention_norm", states, attended)
            expanded = self.node("Gelu", self.linear(f"{name}.expand", states), domain=_CONTRIB)
            contracted = self.linear(f"{name}.contract", self.damped(f"{name}.contract", expanded))
            states = self.norm(f"{name}.output_norm", states, contracted)
        return states

    def serialised(self, input_type: int, output: str) -> np.ndarray:
        ends = [
            helper.make_tensor_value_info(*end, None) for end in (("input", input_type), (output, TensorProto.FLOAT))
        ]
        graph = helper.make_graph(self.nodes, "layers", ends[:1], ends[1:], self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        helper.set_model_props(model, {name: str(value) for name, value in vars(self.shape).items()})
        return np.frombuffer(model.SerializeToString(), np.uint8)


def export(network: Network, tokenizer: Tokenizer, ranges: Ranges) -> Reader:
    """The network as it predicts. Its early head knows only hate until `teaching` has fitted the other outputs."""
    early, late, shape = _Graph(network, ranges), _Graph(network, ranges), network.shape
    early_states = early.layers(range(shape.n_early_layers), early.embed("input"))
    late_states = late.layers(range(shape.n_early_layers, shape.n_layers), "input")
    early_head, late_head = (
        Head(*(early.weights[f"{name}.{part}"] for part in _HEAD_PARTS)) for name in ("early_head", "head")
    )
    return Reader(
        vocabulary=np.frombuffer(tokenizer.to_str().encode(), np.uint8),
        early=Stage(early.serialised(TensorProto.INT64, early_states), early_head),
        late=Stage(late.serialised(TensorProto.FLOAT, late_states), late_head),
    )


def restore(reader: Reader) -> Network:
    """The network that `export` was given, up to the rounding of its weights."""
    models = [onnx.load_from_string(stage.graph.tobytes()) for stage in (reader.early, reader.late)]
    network = Network(Shape(**{entry.key: int(entry.value) for entry in models[0].metadata_props}))
    stored = {item.name: numpy_helper.to_array(item) for model in models for item in model.graph.initializer}
    for name in stored:
        if (scales := stored.get(f"{name}.scales")) is not None:
            matrix = stored[name] * scales if name == "pieces.weight" else (stored[name] * scales).T
            stored[name] = matrix * stored.get(f"{name}.damping", 1)
    salience, weights, bias = astuple(reader.early.head)
    for name, head in ("early_head", (salience, weights[[HATE]], bias[[HATE]])), ("head", astuple(reader.late.head)):
        stored |= {f"{name}.{part}": array for part, array in zip(_HEAD_PARTS, head, strict=True)}
    network.load_state_dict({name: torch.tensor(stored[name]) for name in network.state_dict()})
    return network
