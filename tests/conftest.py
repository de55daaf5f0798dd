"""Tiny encoders and models, built from invented text. Nothing here needs the network."""

import os
import random
from collections import namedtuple
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import invented
from hsprofile.cli import main
from hsprofile.paper.elmo import layout
from hsprofile.recipes import Options

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("fuzz", settings.get_profile("quick"), derandomize=False, max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
os.environ.pop("HSPROFILE_CACHE", None)
os.environ["HSPROFILE_DEVICE"] = "cpu"

Result = namedtuple("Result", "status out err")


@pytest.fixture
def cli(capsys):
    def run(*args):
        capsys.readouterr()
        return Result(main([str(arg) for arg in args]), *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("HSPROFILE_DATA"):
        pytest.skip("HSPROFILE_DATA does not name the folder of corpora and reference fixtures")
    return Path(os.environ["HSPROFILE_DATA"])


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    invented.write_corpus(folder)
    return folder


@pytest.fixture(scope="session")
def elmo_options():
    cnn = {"activation": "relu", "embedding": {"dim": 4}, "filters": [[1, 4], [3, 8]], "n_highway": 1}
    lstm = {"cell_clip": 3, "proj_clip": 3, "dim": 16, "n_layers": 2, "projection_dim": 8, "use_skip_connections": True}
    return {"char_cnn": cnn | {"max_characters_per_token": 20}, "lstm": lstm}


@pytest.fixture(scope="session")
def tiny_elmo(tmp_path_factory, elmo_options):
    folder, rng = tmp_path_factory.mktemp("elmo"), np.random.default_rng(0)
    weights = {name: rng.normal(0, 0.4, shape).astype("f4") for name, shape in layout.shapes(elmo_options).items()}
    layout.write(folder, elmo_options, weights)
    return folder


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = {word for lang in invented.WORDS.values() for text in lang.values() for word in text.lower().split()}
    letters = "abcdefghijklmnopqrstuvwxyz#!"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words | {*letters}), *(f"##{c}" for c in letters)]
    folder = tmp_path_factory.mktemp("bert")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}, strip_accents=False).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_vec(tmp_path_factory):
    words, rng = " ".join(invented.WORDS["en"].values()).lower().split(), np.random.default_rng(0)
    lines = [f"{len(words)} 6", *(" ".join([word, *map(str, rng.normal(size=6).round(3))]) for word in words)]
    path = tmp_path_factory.mktemp("fasttext") / "tiny.vec"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def post_files(tmp_path_factory):
    """`text,label` files in which talk of music stands in for hate."""
    folder, rng = tmp_path_factory.mktemp("posts"), random.Random(0)
    for lang in invented.WORDS:
        rows = [(invented.post(rng, lang, topic), int(topic == "2")) for topic in "012" * 80]
        invented.write_csv(folder / f"music.{lang}.csv", rows, ("text", "label"))
    return sorted(folder.iterdir())


@pytest.fixture(scope="session")
def options(tiny_elmo, tiny_bert, tiny_vec):
    return Options(elmo=tiny_elmo, bert=str(tiny_bert), fasttext=tiny_vec, encoder=str(tiny_bert))


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory, corpus):
    folder = tmp_path_factory.mktemp("model")
    assert main(["train", "-i", str(corpus), "--recipe", "evidence", "-o", str(folder)]) == 0
    return folder
