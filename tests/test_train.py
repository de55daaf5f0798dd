import shutil
import sys

import numpy as np
import pytest

import hsprofile
import invented


@pytest.fixture
def train(cli, corpus, options, tmp_path):
    def run(*arguments, source=corpus, out="model"):
        encoders = ["--elmo", options.elmo, "--bert", options.bert, "--fasttext", options.fasttext]
        return cli("train", "-i", source, "-o", tmp_path / out, *encoders, *arguments)

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--recipe", "evidence"],
        ["--recipe", "deep"],
        ["--features", "bow,lda,avg-fasttext,user2vec-bert", "--classifier", "svm", "--margin", "2", "--layer", "1"],
    ],
    ids=str,
)
def test_a_trained_model_predicts_new_authors_whatever_the_labels(train, cli, tmp_path, arguments):
    for name, seed in ("old", 0), ("new", 1):
        invented.write_corpus(tmp_path / name, ["en"], n_authors=15, n_posts=20, labels="012", seed=seed)
    truth = tmp_path / "old" / "en" / "truth.txt"
    truth.write_text(truth.read_text().replace(":0", ":NI").replace(":1", ":I").replace(":2", ":a<b"))
    assert train(*arguments, source=tmp_path / "old").status == 0
    assert cli("predict", "-i", tmp_path / "new", "-o", tmp_path / "out", "--model", tmp_path / "model").status == 0
    assert np.mean(np.array([*invented.predictions(tmp_path / "out").values()]) == ["NI", "I", "a<b"] * 5) > 0.9


def test_training_repeats_and_keeps_the_old_model_as_a_backup(train, tmp_path):
    train("--lang", "en")
    result = train("--lang", "en")
    [backup] = tmp_path.glob("model.backup-2*")
    assert str(backup) in result.err
    assert (backup / ".gitignore").read_text() == "*\n"
    for path in (tmp_path / "model").iterdir():
        assert path.read_bytes() == (backup / path.name).read_bytes()
        assert b"personen" not in path.read_bytes()


def test_english_weights_are_not_used_for_spanish(train, tmp_path):
    assert "not taken to be for es" in train("--features", "avg-elmo").err
    assert [encoder.width for encoder in hsprofile.load(tmp_path / "model").encoders] == [16, 256]


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_a_folder_that_is_not_a_model_is_never_replaced(train, tmp_path, name):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / name).write_text("{}")
    assert "left alone" in train().err
    assert [path.name for path in tmp_path.rglob("*")] == ["model", name]


@pytest.mark.parametrize(
    ("truth", "arguments", "message"),
    [
        (lambda text: text.replace(":0", ":1"), [], "two labels or more"),
        (lambda text: text.partition("\n")[2], [], "personen0000"),
        (str, ["--features", "bow,nonsense"], "no block 'nonsense'"),
        (str, ["--layer", "7"], "layers 0 to 2"),
        (str, ["--lang", "fr"], "no authors in fr"),
    ],
)
def test_bad_requests_are_refused_with_the_cause(train, corpus, tmp_path, truth, arguments, message):
    source = shutil.copytree(corpus / "en", tmp_path / "en")
    (source / "truth.txt").write_text(truth((source / "truth.txt").read_text()))
    assert message in train(*arguments, source=source).err
    assert not (tmp_path / "model").exists()


def test_a_missing_extra_is_named(train, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    assert "pip install '.[train]'" in train("--features", "author-lda").err


def test_an_unusable_output_is_found_before_training(train, tmp_path):
    (tmp_path / "file").touch()
    assert train(out="file/model").err.startswith(f"error: {tmp_path / 'file' / 'model'}: ")


def test_an_option_that_no_block_reads_is_named(train):
    with pytest.warns(UserWarning, match="has no effect on the blocks bow") as caught:
        train("--features", "bow", "--classifier", "svm", "--margin", "3", "--lang", "en")
    assert any("--margin" in str(each.message) for each in caught)


def test_fasttext_trains_on_the_corpus_whatever_its_columns(cli, tmp_path):
    rows = invented.write_corpus(tmp_path / "pan", ["en"])
    source = invented.write_csv(tmp_path / "a.csv", rows, ("author", "lang", "tweet", "label"))
    arguments = "--text-column", "tweet", "--features", "avg-fasttext", "--classifier", "svm"
    assert cli("train", "-i", source, "-o", tmp_path / "model", *arguments).status == 0
    assert "garden" in hsprofile.load(tmp_path / "model").encoders[0].words
