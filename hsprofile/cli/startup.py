"""Settings for the whole process. On a few hundred authors, starting and ending take longer than the work."""

import atexit
import gc
import os
import sys
from importlib.util import LazyLoader, find_spec, module_from_spec

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Python's 700 has it search the libraries' objects again and again
# SciPy copies all of NumPy's names, which would import these large parts that no prediction uses.
_UNUSED_BY_PREDICTION = ("f2py", "testing", "ma", "polynomial")


def prepare_to_stream() -> None:
    """For commands that run one process a CPU. A program that has already imported NumPy is left as it is."""
    if "numpy" in sys.modules:
        return
    # The libraries read these when they are imported. One thread also makes results the same for any --jobs.
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # spares the last searches, for memory that is about to be freed anyway
    for name in _UNUSED_BY_PREDICTION:
        _import_lazily("numpy", name)


def _import_lazily(package: str, name: str) -> None:
    """The recipe in importlib's documentation: the module runs when one of its names is first used."""
    spec = find_spec(f"{package}.{name}")
    if spec and spec.loader and spec.name not in sys.modules:
        spec.loader = LazyLoader(spec.loader)
        sys.modules[spec.name] = module = module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(sys.modules[package], name, module)
