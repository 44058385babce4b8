"""Learning in another process, since pyAgrum holds the interpreter lock and the room must stay responsive."""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from weakref import WeakSet

from hotwash.errors import HotwashError
from hotwash.studies.drivers.model import Drivers
from hotwash.trial.studies.drivers.choices import Choices
from hotwash.trial.studies.drivers.find import drivers_of
from hotwash.trial.study import Study

_KEPT = 4


class Job:
    """`guard` runs it, and ends it when this process closes the pipe between them, or dies."""

    def __init__(self, study: Study, choices: Choices) -> None:
        self.path, self.stamp = study.path, study.stamp
        self.progress: tuple[float, str] = 0, "Starting"
        self.result: Drivers | str | None = None
        """Once it has finished, the network or why there is none."""
        command = [sys.executable, "-P", "-m", f"{__package__}.guard", __name__]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        threading.Thread(target=self._follow, args=[pickle.dumps((study.path, choices))], daemon=True).start()

    def _follow(self, request: bytes) -> None:
        assert self._process.stdin and self._process.stdout
        result: Drivers | str = "Learning stopped early. The machine may be short of memory"
        with (
            suppress(EOFError, OSError, ValueError, pickle.UnpicklingError),
            self._process.stdout as pipe,
        ):
            self._process.stdin.write(request)
            self._process.stdin.flush()
            while isinstance(message := pickle.load(pipe), tuple):
                self.progress = message
            result = message
        self.result = result
        self.end()
        self._process.wait()

    def end(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()


_jobs = WeakSet[Job]()


class Learning:
    """The last few networks of one study's file, and the one that is being learned. Get it by `study.recall`."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._jobs: dict[Choices, Job] = {}

    def ready(self, choices: Choices) -> Drivers | None:
        job = self._jobs.get(choices.for_learning)
        return job.result if job and isinstance(job.result, Drivers) else None

    @property
    def columns(self) -> list[str] | None:
        """The file's headings, if it has been read."""
        return next(([*found.variables, *found.left_out] for each in self._jobs if (found := self.ready(each))), None)

    def job(self, choices: Choices) -> Job:
        """Start it if need be, and end any that it supersedes. Never waits."""
        wanted = choices.for_learning
        for other in [other for other in self._jobs if other != wanted and not self.ready(other)]:
            self._jobs.pop(other).end()
        if not (job := self._jobs.pop(wanted, None)):
            for stale in _jobs:
                if stale.path == self._study.path and stale.stamp != self._study.stamp:
                    stale.end()
            _jobs.add(job := Job(self._study, wanted))
        self._jobs = dict([*self._jobs.items(), (wanted, job)][-_KEPT:])
        return job


def _work() -> None:
    """The other process. Its pipe gets progress, and then the result."""
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing printed gets into the pipe

    def send(message: object) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    path, choices = pickle.load(sys.stdin.buffer)
    try:
        send(drivers_of(Study(path), choices, lambda *progress: send(progress)))
    except HotwashError as error:
        send(str(error))
    except Exception:
        send(f"Hotwash hit a fault of its own.\n{traceback.format_exc()}")


if __name__ == "__main__":
    _work()
