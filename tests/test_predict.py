import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import invented

ROOT = Path(__file__).parents[1]


@pytest.fixture
def predict(cli, tiny_model, tmp_path):
    return lambda source, out="out": cli("predict", "-i", source, "-o", tmp_path / out, "--model", tiny_model)


def test_writes_pans_format_and_nothing_else(predict, corpus, tmp_path):
    assert predict(corpus).status == 0
    out = tmp_path / "out"
    assert sorted(path.name for path in out.iterdir()) == ["en", "es"]
    assert (out / "es" / "persones0001.xml").read_text() == '<author id="persones0001" lang="es" type="1"/>\n'
    assert list(invented.predictions(out).values()) == ["0", "1"] * 12


def test_the_class_attribute_and_the_file_name_never_get_in(predict, tmp_path):
    [posts], _ = invented.feeds(1, seed=5)
    (tmp_path / "en").mkdir()
    for label in "01":
        (tmp_path / "en" / f"{label}.xml").write_bytes(invented.author_xml(posts, **{"class": label}))
    predict(tmp_path / "en")
    assert invented.predictions(tmp_path / "out") == {"0": "0", "1": "0"}


def test_an_unreadable_author_loses_the_old_prediction_and_costs_the_others_nothing(predict, corpus, tmp_path):
    source = shutil.copytree(corpus, tmp_path / "in")
    predict(source)
    (source / "en" / "personen0003.xml").write_text("<author><docu")
    result = predict(source)
    assert result.status == 1
    assert "personen0003.xml: it is not well-formed" in result.err
    assert len(invented.predictions(tmp_path / "out")) == 23


def test_predictions_for_other_input_are_never_mixed_in(predict, corpus, tmp_path):
    predict(corpus)
    before = invented.predictions(tmp_path / "out")
    result = predict(ROOT / "examples" / "pan")
    assert (result.status, invented.predictions(tmp_path / "out")) == (1, before)
    assert "not predictions for this input" in result.err
    assert "es is from another run" in predict(corpus / "en").err


def test_the_input_is_never_overwritten_and_the_output_never_read(predict, corpus, tmp_path):
    source = shutil.copytree(corpus, tmp_path / "in")
    assert predict(source, "in").status == 1
    assert (source / "en" / "personen0000.xml").read_bytes() == (corpus / "en" / "personen0000.xml").read_bytes()
    assert [predict(source, "in/out").status for _ in range(2)] == [0, 0]


def test_an_id_that_xml_cannot_hold_is_named_and_costs_the_others_nothing(predict, tmp_path):
    result = predict(invented.write_csv(tmp_path / "in.csv", [(name, "en", "tide", "") for name in ("a\x01b", "c")]))
    assert (result.status, "control character" in result.err) == (1, True)
    assert list(invented.predictions(tmp_path / "out")) == ["c"]


@pytest.mark.parametrize(("threshold", "label"), [(0, "1"), (1, "0")])
def test_the_threshold_moves_the_cut(cli, corpus, tiny_model, tmp_path, threshold, label):
    cli("predict", "-i", corpus, "-o", tmp_path, "--model", tiny_model, "--threshold", threshold)
    assert list(invented.predictions(tmp_path).values()) == [label] * 24


def test_the_shipped_default_runs_as_tira_calls_it(tmp_path):
    source = shutil.copytree(ROOT / "examples" / "pan", tmp_path / "in")
    for name, posts in {"none": [], "blank": ["", " "], "emoji": ["😎"], "stall": ["(" + "^_^" * 90]}.items():
        (source / "en" / f"{name}.xml").write_bytes(invented.author_xml(posts))
    variables = {"inputDataset": str(source), "TIRA_OUTPUT_DIR": str(tmp_path / "out"), "HF_HUB_OFFLINE": "1"}
    subprocess.run([sys.executable, ROOT / "predict.py"], cwd=tmp_path, env=variables, check=True, timeout=300)
    assert set(invented.predictions(tmp_path / "out")) == {path.stem for path in source.glob("*/*.xml")}


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["-m", "hsprofile", "--help"], {"numpy", "lxml", "duckdb"}),
        (
            [ROOT / "predict.py", "-i", ROOT / "examples/pan", "-o", "out", "--model", "evidence"],
            {"torch", "transformers", "gensim", "sklearn"},
        ),
    ],
)
def test_heavy_libraries_stay_unloaded(tmp_path, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", *arguments]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    log = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "hsprofile" in imported
    assert not imported & unwanted
