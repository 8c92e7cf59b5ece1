"""End a process when the one that started its run is gone, even by SIGKILL."""

import os
import select
import signal
import socket
import threading
import time
from contextlib import suppress

VARIABLE = "PLAYSPACE_OWNER"


def claim() -> str:
    """The value of VARIABLE that makes this process the owner."""
    return f"{socket.gethostname()} {os.getpid()}"


def follow() -> None:
    """A job on another host is left to its scheduler."""
    host, _, pid = os.environ.get(VARIABLE, "").rpartition(" ")
    if host == socket.gethostname():
        threading.Thread(target=_wait, args=(int(pid),), daemon=True).start()


def _wait(pid: int) -> None:
    try:
        select.select([os.pidfd_open(pid)], [], [])
    except (OSError, AttributeError):  # It is gone already, or this system has no such call.
        with suppress(ProcessLookupError):
            while True:
                os.kill(pid, 0)
                time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGKILL)
