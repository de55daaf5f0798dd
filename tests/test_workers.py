"""Real processes, and a real Dask cluster on the loopback address."""

import json
import multiprocessing
import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import Client

import invented
from hsprofile.cpus import usable_cpus
from hsprofile.run import processes, stream, task


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(stream, "_SHARD_BYTES", {True: 1500, False: 1500})


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    rows = invented.write_corpus(folder / "pan", n_authors=40, seed=4)
    return {"pan": folder / "pan", "table": invented.write_csv(folder / "posts.csv", rows)}


@pytest.fixture
def scores(cli, tiny_model, tmp_path):
    def run(source, *arguments):
        assert cli("score", source, "--model", tiny_model, "-o", tmp_path / "scores.csv", *arguments).status == 0
        return (tmp_path / "scores.csv").read_text()

    return run


@pytest.mark.parametrize("kind", ["pan", "table"])
def test_any_number_of_jobs_gives_the_same_bytes(scores, inputs, kind):
    assert scores(inputs[kind], "--jobs", 1) == scores(inputs[kind], "--jobs", 3)


def test_the_paper_model_gives_the_same_bytes_too(inputs, tmp_path):
    feeds, _ = invented.feeds(8, 400)
    source = invented.write_csv(
        tmp_path / "in.csv", [(i, "en", post, "") for i, feed in enumerate(feeds) for post in feed]
    )
    command = [sys.executable, "-m", "hsprofile", "score", source, "--model", "paper", "--jobs"]
    assert subprocess.check_output([*command, "1"]) == subprocess.check_output([*command, "2"])


def test_only_a_few_shards_are_in_flight():
    submitted = []
    workers = task.Workers(2, lambda shard: submitted.append(shard) or (lambda: shard))
    assert all(len(submitted) <= result + 7 for result in stream._in_order(workers, range(100)))
    assert len(submitted) == 100


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 8),
        ({"cpu.max": "max 100000"}, 8),
        ({"cpu.max": "150000 100000"}, 2),
        ({"cpu.max": "6400000 100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
    ],
)
def test_a_containers_quota_limits_the_workers(tmp_path, monkeypatch, files, expected):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8))
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(f"{text}\n")
    assert usable_cpus(tmp_path) == expected


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    with processes.processes(None, None, 128) as workers:
        assert workers.size == 61


@contextmanager
def dask(*arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1", "--no-dashboard"]
    with subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"], stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, and one of its two workers."""
    file = tmp_path_factory.mktemp("cluster") / "scheduler.json"
    worker = ["worker", "--scheduler-file", file, "--nthreads", 1, "--no-nanny"]
    with dask("scheduler", "--port", 0, "--scheduler-file", file), dask(*worker) as first, dask(*worker):
        with Client(scheduler_file=file, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads(file.read_text())["address"], first


def test_runs_that_overlap_on_a_cluster_keep_their_own_authors_and_write_no_posts(
    cli, scores, cluster, inputs, tiny_model, tmp_path, monkeypatch
):
    rows = [(f"other-{author}", *rest) for author, *rest in invented.write_corpus(tmp_path / "others", seed=9)]
    others = invented.write_csv(tmp_path / "others" / "posts.csv", rows)
    expected, expected_others = scores(inputs["table"], "--jobs", 1), scores(others, "--jobs", 1)
    written_meanwhile = []

    def second_run_midway(results, *_):
        monkeypatch.setattr(stream, "progress", lambda results, *_: results)
        yield next(results)
        written_meanwhile.extend(path.read_bytes() for path in tmp_path.glob(".*/**/*") if path.is_file())
        cli("score", others, "--model", tiny_model, "-o", tmp_path / "second.csv", "--scheduler", cluster[0])
        yield from results

    monkeypatch.setattr(stream, "progress", second_run_midway)
    assert scores(inputs["table"], "--scheduler", cluster[0]) == expected
    assert (tmp_path / "second.csv").read_text() == expected_others
    assert not any(written_meanwhile)


def test_the_hate_model_keeps_each_posts_details_in_new_processes_and_on_a_cluster(
    scores, cluster, tmp_path, monkeypatch
):
    """macOS and Windows do not fork their workers, so there too the model is pickled."""
    posts = invented.read_csv(Path(__file__).parents[1] / "examples" / "posts.csv")
    rows = [(post["author"], post["lang"], post["text"], n, f"2024-01-{n % 28 + 1:02}") for n, post in enumerate(posts)]
    rows.append((posts[0]["author"], "de", "Heute scheint die Sonne und wir gehen in den Garten", -1, "2024-02-01"))
    source = invented.write_csv(tmp_path / "dated.csv", rows, ("author", "lang", "text", "id", "time"))
    expected = scores(source, "--model", "hate", "--jobs", 1)
    assert "2024-01-" in expected
    assert scores(source, "--model", "hate", "--scheduler", cluster[0]) == expected
    spawning = partial(processes.ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn"))
    monkeypatch.setattr(processes, "ProcessPoolExecutor", spawning)
    assert scores(source, "--model", "hate", "--jobs", 2) == expected


@pytest.mark.parametrize("kind", ["pan", "table"])
def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(scores, cluster, inputs, monkeypatch, kind):
    (address, doomed), expected = cluster, scores(inputs[kind], "--jobs", 1)

    def kill_mid_run(results, *_):
        for number, result in enumerate(results):
            if number == 10 and kind == "table":
                doomed.kill()
                doomed.wait()
            yield result

    monkeypatch.setattr(stream, "progress", kill_mid_run)
    assert scores(inputs[kind], "--scheduler", address) == expected
    assert doomed.poll() == (-9 if kind == "table" else None)


def test_no_scheduler_is_a_clear_error(cli, tiny_model, inputs, monkeypatch):
    monkeypatch.setattr("hsprofile.run.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert (
            "start `dask scheduler`" in cli("score", inputs["pan"], "--model", tiny_model, "--scheduler", address).err
        )
