import subprocess
import sys
import zipfile
from pathlib import Path

import hatchling.build

import invented

ROOT = Path(__file__).parents[1]


def test_the_wheel_works_away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / hatchling.build.build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(tmp_path / "site")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    where = subprocess.check_output(
        [sys.executable, "-c", "from hsprofile.storage.shipped import FOLDER; print(FOLDER)"]
    )
    assert Path(where.decode().strip()) == tmp_path / "site" / "hsprofile" / "shipped"
    for arguments in ["predict", "-i", ROOT / "examples/pan", "-o", "out"], ["report", ROOT / "examples/posts.csv"]:
        subprocess.run([sys.executable, "-m", "hsprofile", *arguments], check=True)
    assert len(invented.predictions(tmp_path / "out")) == len(list(ROOT.glob("examples/pan/*/*.xml")))
    assert "lead for review" in (tmp_path / "report.html").read_text(encoding="utf-8")
