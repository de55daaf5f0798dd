"""Kills, Ctrl-C, a full disk and folders that cannot be written."""

import errno
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import hsprofile
import invented

HSPROFILE = [sys.executable, "-m", "hsprofile"]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    invented.write_corpus(folder, n_authors=2500, n_posts=12)
    return folder


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_stopped_run_leaves_whole_predictions_no_workers_and_a_rerun_finishes(cli, large, tiny_model, tmp_path, how):
    arguments = ["predict", "-i", large, "-o", tmp_path, "--model", tiny_model, "--jobs", "2"]
    with subprocess.Popen([*HSPROFILE, *arguments], stderr=subprocess.PIPE, text=True) as process:
        while not (tmp_path / "en").exists() and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(signal.SIGSTOP)
        assert psutil.Process(process.pid).children()
        process.send_signal(how)
        process.send_signal(signal.SIGCONT)
        errors = process.communicate(timeout=60)[1]  # ends only once the workers have let go of the pipe
    assert (process.returncode, "Traceback" in errors) == (-9 if how == signal.SIGKILL else 130, False)
    result = cli("evaluate", "-p", tmp_path, "-t", large)
    assert (result.status, "did not finish" in result.err) == (0, True)
    assert cli(*arguments).status == 0
    assert len(invented.predictions(tmp_path)) == 5000
    assert sorted(path.name for path in tmp_path.iterdir()) == ["en", "es"]


def test_a_kill_at_any_step_of_saving_leaves_a_model_that_loads(tiny_model, tmp_path):
    model, folder = hsprofile.load(tiny_model), shutil.copytree(tiny_model, tmp_path / "model")
    script = f"""
import os, sys, hsprofile
model, steps = hsprofile.load({str(folder)!r}), iter(range(int(sys.argv[1]), -1, -1))
sys.addaudithook(lambda event, args: {str(tmp_path)!r} in str(args) and not next(steps) and os._exit(9))
model.save({str(folder)!r})"""
    for step in range(0, 200, 2):
        status = subprocess.run([sys.executable, "-c", script, str(step)]).returncode
        assert hsprofile.load(folder).counts == model.counts
        if status != 9:
            break
    assert (status, step > 10) == (0, True)
    assert not (tmp_path / ".model.partial").exists()


@pytest.mark.parametrize(("command", "name"), [("score", "a.csv"), ("score", "a.parquet"), ("report", "a.html")])
def test_a_write_that_fails_part_way_keeps_the_earlier_file(corpus, tiny_model, tmp_path, command, name):
    (tmp_path / name).write_text("earlier")
    result = subprocess.run(
        [*HSPROFILE, command, corpus, "-o", tmp_path / name, "--model", tiny_model],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr.startswith("error: ")) == (1, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "earlier"}


@pytest.mark.parametrize(("code", "advice"), [(errno.ENOSPC, "free some disk space"), (errno.EACCES, "permissions")])
def test_a_full_or_locked_disk_says_what_to_do(cli, corpus, tiny_model, tmp_path, monkeypatch, code, advice):
    folder = shutil.copytree(tiny_model, tmp_path / "model")

    def fail(path, data):
        path.write_text("half")
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, "write_bytes", fail)
    assert advice in cli("train", "-i", corpus, "--recipe", "evidence", "-o", folder).err
    assert advice in cli("predict", "-i", corpus, "-o", tmp_path / "out", "--model", folder).err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "out"]
    assert sorted(path.name for path in (tmp_path / "out").rglob("*")) == ["en", "unfinished.txt"]
