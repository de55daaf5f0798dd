"""Matrix products by ONNX Runtime, which picks its kernels for the processor that it finds.

It is quicker than numpy's BLAS on an encoder's small matrices, and multiplies in 8 bits, which numpy cannot.
"""

from functools import cache
from typing import Any

import numpy as np

# The graphs `c = MatMul(a, b)` and `c = MatMulInteger(a, b)`. Importing `onnx` to write them would take half a second.
FLOAT_GRAPH = bytes.fromhex(
    "08083a370a110a01610a016212016322064d61744d756c1201675a090a016112040a0208"
    "015a090a016212040a02080162090a016312040a02080142040a001011"
)
INTEGER_GRAPH = bytes.fromhex(
    "08083a3e0a180a01610a0162120163220d4d61744d756c496e74656765721201675a090a"
    "016112040a0208025a090a016212040a02080362090a016312040a02080642040a001011"
)


def matmul(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left @ right` in single precision, on one thread.

    >>> matmul(np.ones((1, 2), "f4"), np.ones((2, 3), "f4")).tolist()
    [[2.0, 2.0, 2.0]]
    """
    return _product(_session(FLOAT_GRAPH, 1), left, right)


def integer_matmul(left: np.ndarray, right: np.ndarray, *, n_threads: int) -> np.ndarray:
    """`left @ right` in 32 bits, for unsigned bytes on the left and signed ones on the right."""
    return _product(_session(INTEGER_GRAPH, n_threads), left, right)


def _product(session: Any, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    product: np.ndarray = session.run(["c"], {"a": left, "b": right})[0]
    return product


@cache
def _session(graph: bytes, n_threads: int) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = n_threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the caller works between products
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
