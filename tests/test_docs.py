"""The docs' examples, run as a reader would run them."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def code(page, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(page, capsys):
    exec(code(page, "python"), {})
    assert re.search(r"0\.\d", capsys.readouterr().out)


def test_the_tutorial_goes_from_a_labelled_table_to_a_submission(cli):
    printed = []
    for line in code("docs/tutorial.md", "sh").splitlines():
        _, command, *arguments = shlex.split(line)
        one_process = ["--jobs", 1] if command == "cv" else []
        result = cli(command.removesuffix(".py"), *arguments, *one_process)
        assert result.status == 0, f"{line}\n{result.err}"
        printed.append(result.out)

    assert re.search(r"example-newcomer.*too little text", printed[0])
    [comparison] = [text for text in printed if "McNemar" in text]
    assert float(comparison.split("|")[-2]) > 0.05
    assert Path("models/forum/manifest.json").is_file()
    assert Path("out/forum/en/example-ranter.xml").is_file()
    assert Path("out/forum/evaluation.prototext").is_file()
