import json
import random
from dataclasses import replace

import h5py
import numpy as np
import pytest
import torch

import invented
from hsprofile.errors import ModelError
from hsprofile.paper.elmo import layout
from hsprofile.paper.elmo.characters import BEGIN, END
from hsprofile.paper.elmo.encoder import MAX_TOKENS, Elmo
from hsprofile.paper.elmo.network import BiLM, as_rows
from hsprofile.paper.elmo.pretrain import pretrain
from hsprofile.paper.tokens import sentence
from hsprofile.storage import shipped


def test_character_cnn_matches_allennlp(data):
    folder = data / "elmo-fixture"
    network = BiLM(*layout.read(folder))
    words = [{"<S>": BEGIN, "</S>": END}.get(word, word) for word in (folder / "vocab_test.txt").read_text().split()]
    with h5py.File(folder / "elmo_token_embeddings.hdf5") as file:
        np.testing.assert_allclose(network.embed(words), file["embedding"][...], atol=1e-5)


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


def test_shared_beginnings_and_ends_change_no_vector(tiny_elmo):
    elmo, posts = Elmo.open(tiny_elmo), [("a", "b", "c"), ("a", "b"), ("b", "b", "c"), ("a", "b", "c"), ("c",)]
    np.testing.assert_allclose(elmo.encode(posts), np.concatenate([elmo.encode([post]) for post in posts]), atol=1e-5)


def test_torch_pretrains_the_network_that_numpy_runs(tiny_elmo):
    elmo, posts = Elmo.open(tiny_elmo), [("calm", "sea", "today"), ("calm",)]
    network = BiLM(elmo.options, {name: torch.from_numpy(array) for name, array in elmo.weights.items()}, xp=torch)
    words, rows = as_rows(posts)
    forward, backward = network.contextualise(network.embed(words), rows, 2)
    np.testing.assert_allclose(torch.cat([forward, backward], 1), elmo.encode(posts), atol=1e-5)
    left, right = network.contextualise(network.embed(words), rows, 2, before=True)
    assert torch.equal(left[1:3], forward[:2]) and torch.equal(right[:2], backward[1:3])


def test_a_very_long_post_is_read_in_parts(tiny_elmo):
    elmo = Elmo.open(tiny_elmo)
    vectors = elmo.encode([("sea",) * MAX_TOKENS + ("calm", "sea")])
    np.testing.assert_allclose(vectors[MAX_TOKENS:], elmo.encode([("calm", "sea")]), atol=1e-5)


@pytest.mark.parametrize("clip", [0, None])
def test_a_clip_of_0_or_null_is_no_clip(tiny_elmo, clip):
    def vectors(limit):
        elmo = Elmo.open(tiny_elmo)
        lstm = elmo.options["lstm"] | {"cell_clip": limit, "proj_clip": limit}
        return replace(elmo, options=elmo.options | {"lstm": lstm}).encode([("calm", "sea")])

    assert np.array_equal(vectors(clip), vectors(1e9))
    assert not np.allclose(vectors(clip), vectors(0.1))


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
