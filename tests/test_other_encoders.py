"""Encoders that are not a plain BERT, each against its own library's vectors."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy
import torch
import transformers
from sentence_transformers import SentenceTransformer

from hsprofile.encoders import hub, int8
from hsprofile.encoders.transformer import Transformer
from hsprofile.errors import ModelError

POSTS = ["ocean waves today", "Garden roses and tulips and compost and seeds and a hedge"]


@pytest.fixture
def folder(tiny_bert, tmp_path):
    return shutil.copytree(tiny_bert, tmp_path / "encoder")


def with_network(folder, kind, **settings):
    """Another architecture behind the tiny BERT's tokenizer."""
    size = json.loads((folder / "config.json").read_text())["vocab_size"]
    torch.manual_seed(0)
    network = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, vocab_size=size, **settings))
    network.save_pretrained(folder)
    return network.eval()


def with_settings(folder, pooling, reading=(), general=(), more=()):
    """The files that sentence-transformers saves beside a network."""
    kinds = {"": "Transformer", "1_Pooling": "Pooling"} | dict(more)
    modules = [
        {"name": path or "0", "path": path, "type": f"sentence_transformers.models.{kinds[path]}"} for path in kinds
    ]
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling" / "config.json").write_text(json.dumps({"word_embedding_dimension": 32} | pooling))
    (folder / "modules.json").write_text(json.dumps(modules))
    (folder / "sentence_bert_config.json").write_text(json.dumps(dict(reading)))
    (folder / "config_sentence_transformers.json").write_text(json.dumps(dict(general)))
    return str(folder)


PROMPT = {"prompts": {"query": "big new "}, "default_prompt_name": "query"}


@pytest.mark.parametrize(
    ("pooling", "reading", "general"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, {}, {}),
        ({"pooling_mode_max_tokens": True, "pooling_mode_mean_tokens": True}, {"max_seq_length": 6}, {}),
        ({"pooling_mode": ["lasttoken", "mean_sqrt_len_tokens"]}, {}, PROMPT),
        ({"pooling_mode": "weightedmean", "include_prompt": False}, {}, PROMPT),
    ],
)
def test_a_sentence_encoder_keeps_its_pooling_prompt_and_length(folder, pooling, reading, general):
    name = with_settings(folder, pooling, reading, general)
    expected = SentenceTransformer(name, device="cpu").encode(POSTS, normalize_embeddings=True)
    np.testing.assert_allclose(Transformer.open(name).post_vectors(POSTS), expected, atol=1e-3)


def test_a_module_that_would_be_left_out_is_refused(folder):
    with pytest.raises(ModelError, match="Dense module"):
        Transformer.open(with_settings(folder, {}, more={"2_Dense": "Dense"})).post_vectors(POSTS)


def test_an_encoder_of_format_1_keeps_its_checksum_and_its_mean(folder, tiny_bert):
    checksum = hub.checksum(folder, legacy=True)
    encoder = replace(Transformer.open(with_settings(folder, {"pooling_mode": "cls"})), checksum=checksum, legacy=True)
    assert np.array_equal(encoder.post_vectors(POSTS), Transformer.open(str(tiny_bert)).post_vectors(POSTS))


def test_weights_under_other_names_are_refused(folder):
    weights = safetensors.numpy.load_file(folder / "model.safetensors")
    safetensors.numpy.save_file({f"module.x.{name}": weights[name] for name in weights}, folder / "model.safetensors")
    with pytest.raises(ModelError, match=r"lacks \d+ of the weights"):
        Transformer.open(str(folder)).post_vectors(POSTS)


def test_a_missing_pooler_does_no_harm(folder, tiny_bert):
    weights = safetensors.numpy.load_file(folder / "model.safetensors")
    safetensors.numpy.save_file({k: v for k, v in weights.items() if "pooler" not in k}, folder / "model.safetensors")
    assert np.array_equal(*(Transformer.open(str(each)).post_vectors(POSTS) for each in (folder, tiny_bert)))


@pytest.mark.parametrize("layer", [1, 2, None])
@pytest.mark.parametrize(
    ("kind", "settings"),
    [("gpt2", {"n_embd": 32, "n_layer": 3, "n_head": 2}), ("t5", {"d_model": 32, "d_ff": 64, "num_layers": 3})],
)
def test_a_layer_of_a_decoder_or_of_t5_is_its_hidden_state(folder, kind, settings, layer):
    network = with_network(folder, kind, **settings)
    pieces = transformers.AutoTokenizer.from_pretrained(folder)("ocean waves", return_tensors="pt").input_ids
    outputs = (network.encoder if kind == "t5" else network)(pieces, output_hidden_states=True)
    expected = outputs.hidden_states[layer or -1][0, 1:3].detach().numpy()
    vectors = Transformer.open(str(folder), layer=layer).encode([("ocean", "waves")])
    assert np.linalg.norm(vectors - expected) < 0.05 * np.linalg.norm(expected)


@pytest.mark.parametrize(("kind", "n_words"), [("bert", 18), ("roberta", 16)])
def test_a_short_position_table_cuts_the_post(folder, kind, n_words):
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    with_network(folder, kind, max_position_embeddings=20, **sizes)
    assert Transformer.open(str(folder)).encode([("ocean",) * 30]).any(1).sum() == n_words


def test_a_network_that_reads_no_text_is_refused(folder):
    with_network(folder, "vit", hidden_size=32, intermediate_size=32, num_hidden_layers=1, num_attention_heads=2)
    with pytest.raises(ModelError, match="cannot encode text"):
        Transformer.open(str(folder)).post_vectors(POSTS)


def test_a_network_that_8_bits_would_spoil_runs_in_floats(folder, monkeypatch):
    network = with_network(folder, "distilbert", dim=32, hidden_dim=64, n_layers=1, n_heads=2)
    monkeypatch.setattr(int8.Int8Linear, "forward", lambda self, x: torch.randn(*x.shape[:-1], len(self.offsets)))
    pieces = transformers.AutoTokenizer.from_pretrained(folder)("ocean", return_tensors="pt").input_ids
    expected = network(pieces)[0][0, 1:2].detach()
    np.testing.assert_allclose(Transformer.open(str(folder)).encode([("ocean",)]), expected, atol=1e-5)


def test_a_lone_surrogate_is_passed_over(tiny_bert):
    encoder = Transformer.open(str(tiny_bert))
    assert np.array_equal(*encoder.post_vectors(["ocean \ud83d waves", "ocean waves"]))
    assert encoder.word_vectors([("ocean", "\ud83d")]).any(1).tolist() == [True, False]
