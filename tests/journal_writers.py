"""Writers for the journal's tests to run in other processes."""

import os
from itertools import count

from hotwash import HotwashError
from hotwash.trial import journal
from hotwash.trial.entries import parse_entry
from hotwash.trial.recording import add_run

parse_entry({"kind": "undo", "number": 1})  # builds the models once, before any fork


def until_killed(pipe, folder, name):
    """Skips the check against the trial, so that most of its time is spent where a kill could do harm."""
    pipe.send("ready")
    for number in count():
        entry = parse_entry({"kind": "saved", "name": f"{name}-{number}", "value": {}})
        journal.append(folder, entry, lambda _, new: new)
        pipe.send(entry.name)


def runs(pipe, folder, barrier, shots, times):
    barrier.wait()
    pipe.send([add_run(folder, shots) for _ in range(times)])


def _refusal(folder):
    try:
        return add_run(folder, "K", tactic="x" * 20_000)
    except HotwashError as error:
        return str(error)


def on_a_full_disk(pipe, folder):
    import resource

    size = (folder / journal.FILE_NAME).stat().st_size
    resource.setrlimit(resource.RLIMIT_FSIZE, (size + 2000, size + 2000))
    pipe.send(_refusal(folder))


def without_permission(pipe, folder):
    """Root may write anywhere, so root becomes a user with no rights, once all that it needs is imported."""
    add_run(folder, "M")
    folder.chmod(0o555)
    if os.getuid() == 0:
        os.setuid(65534)
    pipe.send(_refusal(folder))
