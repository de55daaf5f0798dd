"""Matrix products by ONNX Runtime, which is quicker than numpy's BLAS on the small matrices of an encoder."""

from functools import cache
from typing import Any

import numpy as np

# The graph `c = MatMul(a, b)` on floats of any shape. Importing `onnx` to write it would take half a second.
GRAPH = bytes.fromhex(
    "08083a370a110a01610a016212016322064d61744d756c1201675a090a016112040a0208"
    "015a090a016212040a02080162090a016312040a02080142040a001011"
)


def matmul(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left @ right` in single precision, on one thread.

    >>> matmul(np.ones((1, 2), "f4"), np.ones((2, 3), "f4")).tolist()
    [[2.0, 2.0, 2.0]]
    """
    product: np.ndarray = _session().run(["c"], {"a": left, "b": right})[0]
    return product


@cache
def _session() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(GRAPH, options, providers=["CPUExecutionProvider"])
