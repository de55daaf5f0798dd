import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hsprofile
import invented
from hsprofile.errors import ModelError
from hsprofile.storage import parts, shipped

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1"


@pytest.fixture
def folder(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "model")


@pytest.mark.parametrize("name", ["forest", "svm", "logistic", "habits"])
def test_a_model_of_format_1_opens_with_the_same_probabilities(name, monkeypatch):
    """Users hold models like these. If this fails, write a migration: never regenerate the fixture."""
    monkeypatch.chdir(FORMAT_1)  # the models name their transformer by a relative path
    expected = json.loads(Path("expected.json").read_text(encoding="utf-8"))
    probabilities = hsprofile.load(name).profilers["en"].predict_proba(expected["feeds"])
    np.testing.assert_allclose(probabilities, expected[name], atol=2e-3)


def test_scorers_of_format_1_open_with_the_same_scores():
    expected = json.loads((FORMAT_1 / "expected.json").read_text(encoding="utf-8"))
    scores = parts.load(FORMAT_1 / "scorers", "scorers")[1]["en"].ngrams.scores(expected["feeds"][0])
    np.testing.assert_allclose(scores, expected["scorers"], atol=1e-5)


def test_only_the_shipped_deep_model_borrows_the_post_classifier(cli, corpus, tmp_path, monkeypatch):
    def megabytes(folder):
        return sum(path.stat().st_size for path in folder.iterdir()) / 1e6

    shutil.copytree(shipped.FOLDER / "hate", tmp_path / "hate")
    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    assert cli("train", "-i", corpus, "--recipe", "deep", "-o", tmp_path / "deep").status == 0
    feeds, _ = invented.feeds(2)
    expected = hsprofile.load("deep").score(feeds, "en")
    hsprofile.load("deep").save(tmp_path / "mine")
    assert megabytes(tmp_path / "deep") < 1 and 30 < megabytes(tmp_path / "mine") < 45

    hate = hsprofile.load("hate")
    screen = replace(hate.classifier.screen, bias=hate.classifier.screen.bias + 1)
    replace(hate, classifier=replace(hate.classifier, screen=screen)).save(tmp_path / "hate")
    assert hsprofile.load(tmp_path / "mine").score(feeds, "en") == expected
    with pytest.raises(ModelError, match="another hate model"):
        hsprofile.load("deep")


def test_a_loaded_model_saves_unchanged(folder, tmp_path):
    hsprofile.load(folder).save(tmp_path / "again")
    assert (tmp_path / "again" / "manifest.json").read_bytes() == (folder / "manifest.json").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"format": 2', '"format": 3', "upgrade hsprofile"), ('"seed": 0', '"seed": 1', "damaged"), ("{", "", "damaged")],
)
def test_an_edited_manifest_is_refused(folder, old, new, message):
    (folder / "manifest.json").write_text((folder / "manifest.json").read_text().replace(old, new))
    with pytest.raises(ModelError, match=message):
        hsprofile.load(folder)


def test_what_is_not_a_model_is_named(folder, tmp_path):
    (folder / "es.safetensors").unlink()
    for path, message in (
        (folder, "es.safetensors"),
        (FORMAT_1 / "scorers", "scorers"),
        (tmp_path, "no manifest"),
        ("x", "paper"),
    ):
        with pytest.raises(ModelError, match=message):
            hsprofile.load(path)


@given(st.sampled_from(["manifest.json", "en.safetensors", "es.terms.json"]), st.data())
def test_a_damaged_model_never_gives_other_probabilities(tiny_model, tmp_path_factory, name, data):
    folder = shutil.copytree(tiny_model, tmp_path_factory.mktemp("fuzz") / "model")
    (folder / name).write_bytes(data.draw(invented.damaged((folder / name).read_bytes())))
    feeds, _ = invented.feeds(2)
    try:
        assert hsprofile.load(folder).score(feeds, "en") == hsprofile.load(tiny_model).score(feeds, "en")
    except ModelError as error:
        assert str(folder) in str(error)
    shutil.rmtree(folder)


def test_shipped_models_are_small_and_have_cards():
    folders = [shipped.FOLDER / name for name in (*shipped.MODELS, "elmo")]
    assert sum(path.stat().st_size for folder in folders for path in folder.rglob("*")) < 95e6
    assert all("research use" in (folder / "README.md").read_text(encoding="utf-8").lower() for folder in folders)


@pytest.mark.parametrize("name", ["paper", "evidence", "deep"])
def test_shipped_models_have_the_recipes_settings(name):
    def settings(profiler):
        saved = {key: value for key, value in profiler.get_params().items() if key not in ("name", "lang")}
        return {key: value for key, value in saved.items() if isinstance(value, int | float | str)}

    for lang, profiler in hsprofile.load(name).profilers.items():
        assert settings(profiler) == settings(hsprofile.recipe(name, lang))


@pytest.mark.parametrize("name", shipped.MODELS)
def test_shipped_models_hold_no_author_id(data, name):
    text = "".join(path.read_text(encoding="utf-8") for path in (shipped.FOLDER / name).glob("*.json"))
    ids = [path.stem for path in (data / "pan21-train").glob("*/*.xml")]
    assert ids
    assert not any(author in text for author in ids)
