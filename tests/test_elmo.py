import json
import random

import h5py
import numpy as np
import pytest
import torch

import invented
from hsprofile.errors import ModelError
from hsprofile.paper.elmo import layout
from hsprofile.paper.elmo.encoder import Elmo
from hsprofile.paper.elmo.network import BEGIN, END, BiLM
from hsprofile.paper.elmo.pretrain import pretrain
from hsprofile.paper.tokens import sentence
from hsprofile.storage import shipped


def test_character_cnn_matches_allennlp(data):
    folder = data / "elmo-fixture"
    options, weights = layout.read(folder)
    network = BiLM(options, {name: torch.from_numpy(array) for name, array in weights.items()})
    words = [{"<S>": BEGIN, "</S>": END}.get(word, word) for word in (folder / "vocab_test.txt").read_text().split()]
    with h5py.File(folder / "elmo_token_embeddings.hdf5") as file:
        np.testing.assert_allclose(network.embed(network.characters(words)), file["embedding"][...], atol=1e-5)


def test_top_layer_matches_allennlp(data):
    folder = data / "elmo-fixture"
    sentences = [tuple(texts[0].split()) for texts in json.loads((folder / "sentences.json").read_text())]
    expected = []
    for number in range(len(sentences)):
        with h5py.File(folder / f"lm_embeddings_{number}.hdf5") as file:
            expected.append(np.concatenate(file["0"][...], -1))
    np.testing.assert_allclose(Elmo.open(folder).encode(sentences), np.concatenate(expected), atol=1e-5)


def test_no_state_passes_between_posts(tiny_elmo):
    elmo, post = Elmo.open(tiny_elmo), ("calm", "sea")
    np.testing.assert_allclose(elmo.encode([("a", "much", "longer", "one"), post])[4:], elmo.encode([post]), atol=1e-6)


def test_only_layer_0_is_free_of_context(tiny_elmo):
    for layer in 0, 1, 2:
        vectors = Elmo.open(tiny_elmo, layer=layer).encode([("calm", "sea"), ("rough", "sea")])
        assert np.allclose(vectors[1], vectors[3]) == (layer == 0)


def test_weights_that_do_not_fit_their_options_are_refused(tmp_path, tiny_elmo):
    options, weights = layout.read(tiny_elmo)
    options["lstm"]["dim"] += 1
    layout.write(tmp_path, options, weights)
    with pytest.raises(ModelError, match="fit its options"):
        Elmo.open(tmp_path)


def test_pretraining_learns_word_order(elmo_options):
    rng, words = random.Random(0), [f"w{i}" for i in range(12)]
    starts = [[rng.randrange(12) for _ in range(4)] for _ in range(3000)]
    runs = [tuple(words[(start + step) % 12] for start in row for step in range(4)) for row in starts]
    report = pretrain(runs, epochs=8, options=elmo_options).report
    assert report["perplexity"] < 0.7 * report["unigram_perplexity"]


def test_pretrain_writes_what_train_reads(cli, tmp_path):
    [posts], _ = invented.feeds(1, 300)
    (tmp_path / "en.txt").write_text("\n".join(posts), encoding="utf-8")
    result = cli("pretrain", "--tweets", tmp_path / "en.txt", "--lang", "en", "--epochs", 1, "-o", tmp_path / "elmo")
    assert json.loads(result.out)["training_posts"] > 250
    assert Elmo.open(tmp_path / "elmo").encode([sentence("calm sea", "en")]).shape == (2, 256)


@pytest.mark.parametrize("lang", ["en", "es"])
def test_shipped_weights_are_small(lang):
    assert Elmo.open(shipped.FOLDER / "elmo" / lang).width == 256
    assert (shipped.FOLDER / "elmo" / lang / "weights.hdf5").stat().st_size < 15e6
