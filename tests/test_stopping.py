"""Signals, sent to the whole process group as a terminal sends them, at a moment when the run is known to be busy."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

import invented

# The model's `judge` is replaced by a step that says when it has begun, and takes far longer than the test waits.
SCRIPT = """
import pathlib, sys, time
from hsprofile.authors.task_model import TaskModel
from hsprofile.cli import main
from hsprofile.io.database import database
from hsprofile.run import stream

def judge(*_, **__):
    with database() if STEP == "query" else open(__file__) as opened:
        pathlib.Path("busy").touch()
        try:
            if STEP == "query":
                opened[0].sql("SELECT sum(hash(range)) FROM range(1_000_000_000_000)").fetchall()
            time.sleep(600)
        except KeyboardInterrupt:
            if STEP == "disguise":
                raise ImportError("initialization failed") from None
            raise

STEP = sys.argv.pop(1)
TaskModel.judge, stream._SHARD_BYTES = judge, {True: 500, False: 500}
sys.exit(main())
"""


@pytest.fixture
def busy(tiny_model, tmp_path):
    @contextmanager
    def start(step, jobs, ignored=()):
        def set_signals():
            for number in signal.SIGINT, signal.SIGHUP:
                signal.signal(number, signal.SIG_IGN if number in ignored else signal.SIG_DFL)

        (tmp_path / "temporary").mkdir()
        (tmp_path / "script.py").write_text(SCRIPT)
        invented.write_csv(tmp_path / "posts.csv", invented.write_corpus(tmp_path / "pan"))
        arguments = [step, "score", "posts.csv", "-o", "out/scores.csv", "--model", tiny_model, "--jobs", str(jobs)]
        environment = os.environ | {"TMPDIR": str(tmp_path / "temporary"), "PYTHONPATH": os.pathsep.join(sys.path)}
        with subprocess.Popen(
            [sys.executable, "script.py", *arguments],
            cwd=tmp_path,
            env=environment,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=set_signals,
        ) as process:
            try:
                while not (tmp_path / "busy").exists():
                    assert process.poll() is None, process.stderr.read()
                    time.sleep(0.02)
                time.sleep(0.2)
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    return start


@pytest.mark.parametrize(
    ("step", "jobs", "signals"),
    [
        ("sleep", 2, [signal.SIGINT] * 4),
        ("sleep", 2, [signal.SIGHUP]),
        ("sleep", 2, [signal.SIGTERM]),
        ("query", 1, [signal.SIGINT]),
        ("disguise", 1, [signal.SIGINT]),
    ],
)
def test_a_signal_ends_the_run_at_once_and_leaves_no_posts_or_workers(busy, tmp_path, step, jobs, signals):
    with busy(step, jobs) as process:
        assert any((tmp_path / "temporary").iterdir())
        for number in signals:
            os.killpg(process.pid, number)
            time.sleep(0.005)
        errors = process.communicate(timeout=60)[1]  # ends only once the workers have let go of the pipe
    assert (process.returncode, "Traceback" in errors, errors.count("interrupted: ")) == (130, False, 1)
    assert [*(tmp_path / "temporary").iterdir(), *(tmp_path / "out").iterdir()] == []


def test_a_run_under_nohup_outlives_its_terminal(busy):
    with busy("sleep", 1, ignored=[signal.SIGHUP]) as process:
        os.killpg(process.pid, signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
