"""AllenNLP's layout: a folder with one options JSON file and one HDF5 file of weights."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from hsprofile.errors import ModelError, require

N_CHARACTERS = 261


def cell_name(direction: int, layer: int) -> str:
    return f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell"


def shapes(options: Mapping[str, Any]) -> dict[str, tuple[int, ...]]:
    """The name and shape of every weight that `options` calls for."""
    cnn, lstm = options["char_cnn"], options["lstm"]
    letter, cell, width = cnn["embedding"]["dim"], lstm["dim"], lstm["projection_dim"]
    n_filters = sum(count for _, count in cnn["filters"])
    found: dict[str, tuple[int, ...]] = {"char_embed": (N_CHARACTERS, letter)}
    for i, (span, count) in enumerate(cnn["filters"]):
        found |= {f"CNN/W_cnn_{i}": (1, span, letter, count), f"CNN/b_cnn_{i}": (count,)}
    for i in range(cnn["n_highway"]):
        for part in ("carry", "transform"):
            found |= {f"CNN_high_{i}/W_{part}": (n_filters, n_filters), f"CNN_high_{i}/b_{part}": (n_filters,)}
    found |= {"CNN_proj/W_proj": (n_filters, width), "CNN_proj/b_proj": (width,)}
    for name in (cell_name(direction, layer) for direction in (0, 1) for layer in range(lstm["n_layers"])):
        found |= {f"{name}/W_0": (2 * width, 4 * cell), f"{name}/B": (4 * cell,), f"{name}/W_P_0": (cell, width)}
    return found


def read(folder: Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The options and the weights. The official files' long names, such as `elmo_2x1024_..._weights.hdf5`, do."""
    option_files, weight_files = sorted(folder.glob("*options.json")), sorted(folder.glob("*weights.hdf5"))
    if len(option_files) != 1 or len(weight_files) != 1:
        raise ModelError(f"{folder} must hold one ELMo *options.json and one *weights.hdf5")
    h5py = require("h5py", extra="train")
    try:
        options = json.loads(option_files[0].read_bytes())
        with h5py.File(weight_files[0]) as file:
            return options, {name: file[name][...].astype("f4").reshape(to) for name, to in shapes(options).items()}
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{folder} does not hold ELMo weights that fit its options: {error}") from error


def write(folder: Path, options: Mapping[str, Any], weights: Mapping[str, np.ndarray]) -> None:
    (folder / "options.json").write_text(json.dumps(options, indent=2) + "\n")
    with require("h5py", extra="train").File(folder / "weights.hdf5", "w") as file:
        for name, array in weights.items():
            file[name] = array
