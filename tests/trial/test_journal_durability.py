import multiprocessing
import os
import random
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import journal_writers as writers
from hotwash import add_run, open_trial
from hotwash.trial import journal

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@pytest.fixture
def folder():
    """Not under `tmp_path`, which only its owner can enter."""
    with TemporaryDirectory() as name:
        Path(name, "trial.toml").write_text("logs = []\n[blue]\np_kill = 0.6\n", encoding="utf-8")
        yield Path(name)


@pytest.fixture
def processes(monkeypatch):
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    monkeypatch.setenv("PYTHONPATH", str(Path(writers.__file__).parent), prepend=os.pathsep)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([writers.__name__, "pytest"])
    return context


@contextmanager
def running(processes, writer, *arguments):
    """Gives the pipe that the writer reports on, and kills the writer afterwards."""
    ours, theirs = processes.Pipe(duplex=False)
    process = processes.Process(target=writer, args=(theirs, *arguments))
    process.start()
    theirs.close()
    try:
        yield ours
    finally:
        process.kill()
        process.join()


def test_200_kills_lose_no_acknowledged_entry(processes, folder):
    acknowledged, chance = [], random.Random(1)
    for name in range(200):
        with running(processes, writers.until_killed, folder, name) as pipe:
            assert pipe.recv() == "ready"
            if name % 2:
                acknowledged.append(pipe.recv())
            if pipe.poll(chance.uniform(0, 0.006)):
                acknowledged.append(pipe.recv())
        with pipe, suppress(EOFError, BrokenPipeError):
            while True:
                acknowledged.append(pipe.recv())
    kept = [record.entry.name for record in journal.read(folder)]
    assert len(acknowledged) >= 100 and set(acknowledged) <= set(kept)
    assert len(kept) == len(set(kept))
    assert add_run(folder, "K") == "1"


def test_two_writers_at_once_lose_nothing(processes, folder):
    barrier = processes.Barrier(2)
    with (
        running(processes, writers.runs, folder, barrier, "K", 8) as kills,
        running(processes, writers.runs, folder, barrier, "M", 8) as misses,
    ):
        told = dict.fromkeys(kills.recv(), "kill") | dict.fromkeys(misses.recv(), "miss")
    shots = open_trial(folder).shots
    assert len(told) == len(shots) == 16
    assert dict(zip(shots["run"], shots["outcome"], strict=True)) == told


@posix_only
def test_a_full_disk_is_named_and_loses_nothing(processes, folder):
    add_run(folder, "M")
    with running(processes, writers.on_a_full_disk, folder) as pipe:
        assert "the disk is full" in pipe.recv()
    assert add_run(folder, "K") == "2"
    assert list(open_trial(folder).shots["outcome"]) == ["miss", "kill"]


@posix_only
def test_a_read_only_folder_is_named_and_still_opens(processes, folder):
    with running(processes, writers.without_permission, folder) as pipe:
        assert "the folder is read-only" in pipe.recv()
    assert list(open_trial(folder).shots["outcome"]) == ["miss"]
