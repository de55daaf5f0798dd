"""Runs that meet at one output, links, and the names of predictions."""

import os
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import PureWindowsPath

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import invented
from hsprofile import atomic
from hsprofile.errors import InputError
from hsprofile.io.prediction_names import PredictionNames, id_fault
from hsprofile.io.predictions import read_prediction, writing_predictions
from hsprofile.io.sources import open_source
from hsprofile.locking import lock_inside


@pytest.fixture
def predict(cli, tiny_model, tmp_path):
    return lambda source, out="out": cli("predict", "-i", source, "-o", tmp_path / out, "--model", tiny_model)


def test_two_runs_cannot_write_one_file_even_through_a_link(tmp_path):
    (tmp_path / "link.csv").symlink_to("a.csv")
    with atomic.new_file(tmp_path / "a.csv") as draft:
        draft.write_text("first")
        assert draft.parent.stat().st_mode & 0o077 == 0
        with pytest.raises(InputError, match="another run"), atomic.new_file(tmp_path / "link.csv"):
            pass
    assert (tmp_path / "a.csv").read_text() == "first"


def test_runs_that_race_for_a_file_either_write_it_whole_or_are_refused(tmp_path):
    def write(number):
        try:
            with atomic.new_file(tmp_path / "a.csv") as draft:
                draft.write_text(str(number))
                assert draft.read_text() == str(number)
        except InputError:
            return None
        return str(number)

    with ThreadPoolExecutor(4) as threads:
        written = set(threads.map(write, range(400))) - {None}
    assert (tmp_path / "a.csv").read_text() in written
    assert os.listdir(tmp_path) == ["a.csv"]


def test_two_runs_cannot_predict_into_one_folder(predict, corpus, tmp_path):
    with open_source(corpus) as source, writing_predictions(tmp_path / "out", source) as folder:
        second = predict(corpus)
        assert (tmp_path / "out" / "unfinished.txt").exists()
        folder.write("first", "en", "0")
    assert (second.status, "another run" in second.err) == (1, True)
    assert invented.predictions(tmp_path / "out") == {"first": "0"}


def test_two_runs_cannot_reproduce_into_one_folder(cli, corpus, tmp_path):
    with lock_inside(tmp_path):
        assert "another run" in cli("reproduce", "-i", corpus, "-o", tmp_path, "--rows", "bow").err
    assert os.listdir(tmp_path) == []


def test_new_predictions_take_away_the_evaluation_of_the_old(predict, cli, corpus, tmp_path):
    predict(corpus)
    cli("evaluate", "-p", tmp_path / "out", "-t", corpus)
    assert sorted(os.listdir(tmp_path / "out")) == ["en", "es", "evaluation.prototext"]
    predict(corpus)
    assert sorted(os.listdir(tmp_path / "out")) == ["en", "es"]


def test_the_given_name_decides_the_format_wherever_its_link_leads(cli, corpus, tiny_model, tmp_path):
    (tmp_path / "scores.csv").symlink_to("latest.txt")
    assert cli("score", corpus, "--model", tiny_model, "-o", tmp_path / "scores.csv").status == 0
    assert (tmp_path / "scores.csv").is_symlink()
    assert len(invented.read_csv(tmp_path / "latest.txt")) == 24


@pytest.mark.parametrize(
    ("command", "output"),
    [("score", "loop.csv"), ("report", "loop.csv/a.html"), ("predict -i", "loop.csv"), ("train -i", "loop.csv")],
)
def test_a_loop_of_links_is_a_clear_error(cli, corpus, tiny_model, tmp_path, command, output):
    (tmp_path / "loop.csv").symlink_to("loop.csv")
    model = [] if "train" in command else ["--model", tiny_model]
    result = cli(*command.split(), corpus, *model, "-o", tmp_path / output)
    assert (result.status, "loop of links" in result.err) == (1, True)


def test_every_id_gets_a_prediction_of_its_own_inside_the_folder(predict, cli, tmp_path):
    ids = ["Ana", "ana", "CON", "a:b", "../../up", f"{tmp_path}/top", "..\\up", ".hidden", "x" * 300, 'a"<&b', "plain"]
    source = invented.write_csv(tmp_path / "in.csv", [(author, "en", "the tide", "") for author in ids])
    assert [predict(source, "deep/out").status for _ in range(2)] == [0, 0]
    written = list(tmp_path.rglob("*.xml"))
    assert {path.parent for path in written} == {tmp_path / "deep/out/en"}
    assert sorted(read_prediction(path)[0] for path in written) == sorted(ids)
    assert len({path.name.lower() for path in written}) == len(ids)
    assert (tmp_path / "deep/out/en/plain.xml").exists()


@given(st.sets(st.text("aAıIiéÉe\u0301.:~ ", max_size=3) | st.text(), max_size=30))
@example({"nul", "Com1.x", "aux .b", "a:b", "a_b~6783a31eabf68ccc", "é" * 150})
def test_names_are_legal_and_distinct_on_every_system(ids):
    ids = [author for author in ids if not id_fault(author)]
    names = PredictionNames(ids)
    files = [names.of(author) for author in ids]
    assert len({unicodedata.normalize("NFD", file).casefold() for file in files}) == len(ids)
    assert len({file.upper() for file in files}) == len(ids)
    for file in files:
        assert not (PureWindowsPath(file).is_reserved() or set(file) & set('<>:"/\\|?*') or file.startswith("."))
        assert len(file.encode()) <= 255
