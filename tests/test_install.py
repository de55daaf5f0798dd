"""The wheel, unpacked away from the checkout, with no network and nothing in Hugging Face's cache."""

import os
import subprocess
import sys
import zipfile
from contextlib import chdir
from pathlib import Path

import hatchling.build
import pytest

import invented

ROOT = Path(__file__).parents[1]
# Python runs this at the start of every process, workers included.
OFFLINE = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(77))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    with chdir(ROOT), zipfile.ZipFile(folder / hatchling.build.build_wheel(str(folder))) as wheel:
        wheel.extractall(folder / "site")
    (folder / "site" / "sitecustomize.py").write_text(OFFLINE)
    return folder / "site"


@pytest.fixture
def python(site, tmp_path):
    environment = {"PATH": os.defpath, "HOME": str(tmp_path), "PYTHONPATH": str(site)}
    return lambda *arguments: subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment)


def test_the_models_come_from_the_wheel_and_the_network_is_shut(python, site):
    where = python("-c", "from hsprofile.storage.shipped import FOLDER; print(FOLDER)")
    assert Path(where.decode().strip()) == site / "hsprofile" / "shipped"
    with pytest.raises(subprocess.CalledProcessError, match="status 77"):
        python("-c", "import socket; socket.getaddrinfo('127.0.0.1', None)")


@pytest.mark.parametrize("model", ["paper", "evidence", "deep", "hate"])
def test_predict(python, tmp_path, model):
    python("-m", "hsprofile", "predict", "-i", ROOT / "examples/pan", "-o", "out", "--model", model)
    assert set(invented.predictions(tmp_path / "out")) == {path.stem for path in ROOT.glob("examples/pan/*/*.xml")}


def test_score_and_report_on_a_table_without_languages(python, tmp_path):
    rows = [(row["author"], row["text"]) for row in invented.read_csv(ROOT / "examples/posts.csv")]
    invented.write_csv(tmp_path / "posts.csv", rows, ("author", "text"))
    python("-m", "hsprofile", "score", "posts.csv", "-o", "scores.csv")
    python("-m", "hsprofile", "report", "posts.csv")
    scores = invented.read_csv(tmp_path / "scores.csv")
    assert {score["author"] for score in scores} == {author for author, _ in rows}
    assert {score["lang"] for score in scores if score["label"]} == {"en", "es"}
    assert "<script" in (tmp_path / "report.html").read_text(encoding="utf-8")
