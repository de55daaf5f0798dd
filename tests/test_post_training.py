"""Training a tiny post classifier on invented posts, in which talk of music stands in for hate."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel

import hsprofile
import invented
from hsprofile.posts.classifier import sigmoid
from hsprofile.posts.labels import HATE
from hsprofile.posts.pieces import runs
from hsprofile.posts.reader import OPEN
from hsprofile.posts.training import tuning
from hsprofile.posts.training.batches import batches
from hsprofile.posts.training.calibration import lowest_cut, platt_scaling
from hsprofile.posts.training.course import Course
from hsprofile.posts.training.examples import Example, part, read_examples
from hsprofile.posts.training.export import restore
from hsprofile.posts.training.network import Network
from hsprofile.text.plain import plain

CODES = {"0": ("N", ""), "1": ("C", ""), "2": ("H", "d")}
OPTIONS = "--examples", 4000, "--rate", 0.002, "--device", "cpu"


def posts(topic, n=60, seed=1):
    rng = random.Random(seed)
    return [invented.post(rng, "en", topic) for _ in range(n)]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    words = {f"▁{word}" for text in invented.WORDS["en"].values() for word in text.lower().split()}
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *sorted(words | {*"abcdefghijklmnopqrstuvwxyz"})]
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    vocabulary = {"type": "Unigram", "unk_id": 3, "vocab": [[piece, -1.0] for piece in pieces]}
    (folder / "tokenizer.json").write_text(json.dumps({"model": vocabulary}))
    return folder


@pytest.fixture(scope="module")
def coded(tmp_path_factory):
    rows = [(text, *CODES[topic], n % 4) for topic in CODES for n, text in enumerate(posts(topic, 300, seed=0))]
    path = tmp_path_factory.mktemp("coded") / "coded.en.csv"
    invented.write_csv(path, rows, ("text", "code", "target", "fold"))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory, encoder, coded):
    from hsprofile.cli import main

    folder = tmp_path_factory.mktemp("trained") / "model"
    assert main(list(map(str, ["train-posts", "--posts", coded, "--encoder", encoder, "-o", folder, *OPTIONS]))) == 0
    return folder


def share(findings, field, value):
    return np.mean([getattr(finding, field) == value for finding in findings])


def test_it_learns_hate_kind_and_target_and_leaves_no_checkpoint(folder):
    model = hsprofile.load(folder)
    assert share(model.score_posts(posts("2")), "target", "disabled people") > 0.8
    assert share(model.score_posts(posts("2")), "hateful", True) > 0.8
    assert share(model.score_posts(posts("1")), "kind", "counter-speech") > 0.6
    assert share(model.score_posts(posts("0")), "hateful", False) > 0.7
    assert [path.name for path in folder.parent.iterdir()] == ["model"]


def test_the_shortcuts_follow_their_teacher_and_spare_it_work(folder):
    classifier = hsprofile.load(folder).classifier
    texts = list(map(plain, posts("0") + posts("1") + posts("2")))
    teacher = replace(classifier.reader, gate=OPEN).logits(texts)[:, HATE]
    screen, early = classifier.screen.logits(texts), replace(classifier.reader, gate=np.inf).logits(texts)
    assert np.corrcoef(screen[:, HATE], teacher)[0, 1] > 0.8
    assert np.corrcoef(early[:, HATE], teacher)[0, 1] > 0.8
    assert np.mean(screen[:60, HATE] < classifier.gate) > 0.5
    assert np.mean(screen[120:, HATE] >= classifier.gate) > 0.9


def test_the_network_is_hugging_faces_bert(encoder):
    reference = BertModel.from_pretrained(encoder).eval()
    network = Network.pretrained(encoder, list(range(reference.config.vocab_size)))
    pieces, states = torch.tensor([[0, 9, 30, 12, 2]]), []
    network.layers[-1].register_forward_hook(lambda _, __, output: states.append(output))
    network(pieces, torch.zeros(1, 5))
    assert torch.allclose(states[0], reference(pieces).last_hidden_state, atol=1e-5)


def test_the_8_bit_graphs_agree_with_the_network_restored_from_them():
    reader = hsprofile.load("hate").classifier.reader
    network = restore(reader)
    for text in "what a lovely morning for a walk", "no soporto a los vecinos del quinto":
        pieces = np.array(runs(reader.tokenizer.encode(text).ids))
        ours = reader.late.head.logits(reader.late.states(reader.early.states(pieces)))
        assert np.abs(network(torch.tensor(pieces), torch.zeros(pieces.shape))[1].detach().numpy() - ours).mean() < 0.15


def test_an_interrupted_run_goes_on_to_the_same_weights(encoder, coded, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(tuning, "_STEPS_PER_CHECKPOINT", 4)
    said = []
    course = Course(start=encoder, examples=read_examples(coded, source=1), n_examples=320, rate=1e-3, say=said.append)
    with pytest.raises(KeyboardInterrupt):
        replace(course, say=interrupt).train(tmp_path / "broken")
    resumed = course.train(tmp_path / "broken")
    assert said[0] == "going on from example 128"
    assert resumed.fingerprint == course.train(tmp_path / "whole").fingerprint
    assert replace(course, seed=1).fingerprint != course.fingerprint


def test_it_goes_on_from_a_trained_model_on_text_and_label(cli, folder, tmp_path):
    rows = [(text, topic != "0") for topic in "012" for text in posts(topic, 100, seed=2)]
    invented.write_csv(tmp_path / "own.csv", rows, ("text", "label"))
    result = cli("train-posts", "--start", folder, "--posts", tmp_path / "own.csv", "-o", tmp_path / "own", *OPTIONS)
    assert result.status == 0
    before, after = (hsprofile.load(path).score_posts(posts("1")) for path in (folder, tmp_path / "own"))
    assert share(before, "hateful", True) < 0.5 < share(after, "hateful", True)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("text,label\nhello,maybe", "label of 0 or 1"),
        ("text,code\nhello,Z", "code must be one of"),
        ("text,code,target\nhello,H,q", "target must be one of"),
        ("text,label\nhello,0\nthere,0", "both hateful posts and others"),
    ],
)
def test_bad_labels_are_named(cli, folder, tmp_path, table, cause):
    (tmp_path / "own.csv").write_text(table)
    result = cli("train-posts", "--start", folder, "--posts", tmp_path / "own.csv", "-o", tmp_path / "own")
    assert result.status == 1 and cause in result.err


def test_held_out_posts_their_copies_and_their_authors_are_not_trained_on():
    held, kept = Example("one two", "en", 1, kind=0, held_out=True, author="a"), Example("three", "en", 1, kind=0)
    copies = [Example("one, two!", "en", 0, source=1), Example("three", "en", 0, source=1)]
    own, labelled, other = (Example(text, "en", 0, author=a) for text, a in (("x", "a"), ("three", "b"), ("y", "b")))
    material = part([held, kept, *copies], [own, labelled, other])
    assert vars(material) == {"coded": [kept], "labelled": [], "ordinary": [other], "held_out": [held, own]}


def test_some_posts_are_shown_padded_with_harmless_ones_under_their_own_label(folder):
    tokenizer = hsprofile.load(folder).classifier.reader.tokenizer
    material = part([Example("aaa", "en", 1, kind=0)], [Example("z", "en", 0)])
    shown = [pair for batch in batches(material, tokenizer, n_steps=20, seed=0) for pair in batch if pair[0].hate]
    assert 0.03 < np.mean([tokenizer.token_to_id("z") in pieces for _, pieces in shown]) < 0.2
    assert all(tokenizer.token_to_id("a") in pieces for _, pieces in shown)


def test_calibration_recovers_the_true_probabilities():
    logits = np.linspace(-6, 6, 2000)
    assert platt_scaling(logits, sigmoid(0.5 * logits - 1)) == pytest.approx((0.5, -1), abs=0.01)


def test_the_cut_is_the_lowest_that_is_precise_enough():
    probabilities = np.array([0.9, 0.8, 0.7, 0.65, 0.6, 0.3])
    assert lowest_cut(probabilities, np.array([1, 0, 1, 1, 1, 0], bool)) == 0.6
    assert lowest_cut(probabilities, np.zeros(6, bool)) == 0.5
