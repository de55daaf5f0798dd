import shutil
from dataclasses import replace
from pathlib import Path

import gensim.test.utils
import numpy as np
import pytest
import torch
from onnx import helper
from transformers import AutoModel, AutoTokenizer

import hsprofile
import invented
from hsprofile.encoders import products
from hsprofile.encoders.int8 import Int8Linear
from hsprofile.encoders.runtime import Runtime
from hsprofile.encoders.transformer import Transformer
from hsprofile.errors import ModelError
from hsprofile.paper.elmo.encoder import Elmo
from hsprofile.paper.fasttext import FastText
from hsprofile.paper.tokens import sentences

[POSTS], _ = invented.feeds(1, 60)
SENTENCES = sentences(POSTS, "en")


def test_int8_is_close_to_float_and_blind_to_the_rest_of_the_batch():
    torch.manual_seed(0)
    linear, x = torch.nn.Linear(64, 48), torch.randn(20, 64) * torch.logspace(-2, 2, 20)[:, None]
    x[3] = 1.5
    quantised = Int8Linear(linear)
    assert (torch.cosine_similarity(quantised(x), linear(x)) > 0.999).all()
    assert torch.equal(quantised(x), torch.cat([quantised(row[None]) for row in x]))


@pytest.mark.parametrize("layer", [1, 2])
def test_vectors_match_the_float_network(tiny_bert, layer):
    inputs = AutoTokenizer.from_pretrained(tiny_bert)("ocean ab", return_tensors="pt")
    states = AutoModel.from_pretrained(tiny_bert)(**inputs, output_hidden_states=True).hidden_states[layer][0].detach()
    encoder = Transformer.open(str(tiny_bert), layer=layer)
    np.testing.assert_allclose(encoder.encode([("ocean", "ab")]), [states[1], states[2:4].mean(0)], atol=2e-3)
    np.testing.assert_allclose(encoder.post_vectors(["ocean ab"])[0], states.mean(0) / states.mean(0).norm(), atol=1e-3)


def test_a_posts_vector_is_the_same_in_any_batch(tiny_bert):
    encoder = Transformer.open(str(tiny_bert))
    alone = np.concatenate([replace(encoder).post_vectors([post]) for post in POSTS])
    assert np.array_equal(encoder.post_vectors(POSTS), alone)


def test_batches_are_bounded_and_long_posts_cut(tiny_bert):
    encoder, sizes = Transformer.open(str(tiny_bert)), []
    network = encoder._network.module
    with network.register_forward_pre_hook(lambda _, args: sizes.append(args[0].numel())):
        vectors = encoder.encode([("ocean",) * 300] * 20)
    assert max(sizes) <= 1024
    assert vectors[:300].any(1).tolist() == [True] * 126 + [False] * 174


@pytest.mark.parametrize("name", ["config.json", "tokenizer_config.json"])
def test_an_encoder_that_changed_is_refused(tiny_bert, tmp_path, name):
    encoder = Transformer.open(str(shutil.copytree(tiny_bert, tmp_path / "bert")))
    with (tmp_path / "bert" / name).open("a") as file:
        file.write(" ")
    with pytest.raises(ModelError, match="has changed"):
        encoder.post_vectors(["ocean"])


def test_an_incomplete_encoder_is_refused(tiny_bert, tmp_path):
    folder = shutil.copytree(tiny_bert, tmp_path / "bert")
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="cannot be loaded"):
        Transformer.open(str(folder)).post_vectors(["ocean"])
    (folder / "tokenizer.json").unlink()
    with pytest.raises(ModelError, match="not a whole encoder"):
        Transformer.open(str(folder))


def test_fasttext_bin_gives_gensims_vectors_for_known_and_new_words(tmp_path):
    model = gensim.models.FastText(SENTENCES, vector_size=8, bucket=200, min_count=1, workers=1)
    gensim.models.fasttext.save_facebook_model(model, str(tmp_path / "tiny.bin"))
    words = ("garden", "gardeners", "ñ")
    np.testing.assert_allclose(FastText.open(tmp_path / "tiny.bin").encode([words]), model.wv[words], atol=1e-6)
    whole = (tmp_path / "tiny.bin").read_bytes()
    for damaged in b"", b"junk" * 80, whole[:95], whole[8:90], whole[:-2000]:
        (tmp_path / "tiny.bin").write_bytes(damaged)
        with pytest.raises(ModelError, match="not a fastText"):
            FastText.open(tmp_path / "tiny.bin")


def test_fasttext_bin_from_before_the_magic_number_loads():
    path = Path(gensim.test.utils.datapath("lee_fasttext.bin"))
    expected = gensim.models.fasttext.load_facebook_vectors(str(path))["night", "nightly"]
    np.testing.assert_allclose(FastText.open(path).encode([("night", "nightly")]), expected, atol=1e-6)


def test_fasttext_vec_has_no_vector_for_a_new_word(tiny_vec):
    assert FastText.open(tiny_vec).encode([("garden", "gardeners")]).any(1).tolist() == [True, False]


def test_fasttext_training_repeats():
    first, second = (FastText.train(order, vector_size=8, bucket=100) for order in (SENTENCES, SENTENCES[::-1]))
    assert first.fingerprint == second.fingerprint
    assert "garden" in first.words


def test_the_cache_spares_encoding_and_is_never_stale(tiny_elmo, tmp_path, monkeypatch):
    uncached, calls, encode = Elmo.open(tiny_elmo).word_vectors(SENTENCES), [], Elmo.encode
    elmo = Elmo.open(tiny_elmo, runtime=Runtime(cache=tmp_path))
    monkeypatch.setattr(Elmo, "encode", lambda self, posts: calls.append(1) or encode(self, posts))
    for encoder in elmo, replace(elmo):
        assert np.array_equal(encoder.word_vectors(SENTENCES), uncached)
    assert len(calls) == 1
    elmo.word_vectors(SENTENCES[1:])
    replace(elmo, layer=1).word_vectors(SENTENCES)
    replace(elmo, weights={name: array * 2 for name, array in elmo.weights.items()}).word_vectors(SENTENCES)
    assert len(calls) == 4


def test_the_cache_is_an_argument_and_the_environment_its_default(tiny_elmo, tmp_path, monkeypatch):
    feeds, labels = invented.feeds()
    monkeypatch.setenv("HSPROFILE_CACHE", str(tmp_path / "variable"))
    recipe = hsprofile.recipe("paper", "en", features=["avg-elmo"], classifier="svm", elmo=tiny_elmo)
    monkeypatch.setenv("HSPROFILE_CACHE", str(tmp_path / "too-late"))
    recipe.fit(feeds, labels).save(tmp_path / "model")
    hsprofile.load(tmp_path / "model", cache=tmp_path / "argument").score(feeds, "en")
    assert sorted(path.parent.name for path in tmp_path.glob("*/*.sqlite")) == ["argument", "variable"]
    assert "variable" not in (tmp_path / "model" / "manifest.json").read_text()


@pytest.mark.parametrize(
    ("graph", "operator", "types"),
    [(products.FLOAT_GRAPH, "MatMul", [1, 1, 1]), (products.INTEGER_GRAPH, "MatMulInteger", [2, 3, 6])],
    ids=["float", "integer"],
)
def test_the_graphs_are_what_onnx_writes(graph, operator, types):
    a, b, c = map(helper.make_tensor_value_info, "abc", types, [None] * 3)
    written = helper.make_graph([helper.make_node(operator, "ab", "c")], "g", [a, b], [c])
    assert (
        graph
        == helper.make_model(written, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()
    )
