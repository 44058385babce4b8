"""Run a module, passing on standard input, and kill it when that input closes.

Input closes however its writer ends, on every system. The module could not watch for that itself: its threads
stand still while pyAgrum works.
"""

import os
import subprocess
import sys
import threading


def _guard(module: str) -> None:
    child = subprocess.Popen([sys.executable, "-P", "-m", module], stdin=subprocess.PIPE, bufsize=0)

    def relay() -> None:
        assert child.stdin
        try:
            while data := os.read(0, 65536):
                child.stdin.write(data)
        finally:
            child.kill()

    threading.Thread(target=relay, daemon=True).start()
    child.wait()


if __name__ == "__main__":
    _guard(sys.argv[1])
