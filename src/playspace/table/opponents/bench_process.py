"""A bench in a process of its own, so that compiling and thinking never hold up a person's move."""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from ...engine.design import Design
from ...engine.loading.blame import blaming
from ...errors import InputError, show_warning
from ...startup import start_up
from ..course import Moment
from ..editions import Edition, Origin, copied_origin, present_edition
from .bench import Bench, Choice, Progress
from .minds import Appraisal


class BenchProcess:
    """It has the methods of a Bench. Questions from all threads are answered in turn."""

    def __init__(self, edition: Edition, agents: Sequence[str], folder: Path) -> None:
        self._arguments = edition.origin, edition.key, folder.absolute(), agents
        self._queue, self._is_closed = ThreadPoolExecutor(1), False
        self._start()

    def progress(self) -> Progress:
        return self._ask("progress")

    def choose(self, name: str, moment: Moment) -> Choice | None:
        return self._ask("choose", name, moment)

    def appraise(self, moment: Moment, choices: list[int], effort: float = 1) -> Appraisal | None:
        return self._ask("appraise", moment, choices, effort)

    def close(self) -> None:
        self._is_closed = True
        self._process.kill()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, *self._arguments), daemon=True)
        self._process.start()
        theirs.close()

    def _ask(self, *question: Any) -> Any:
        answer = self._queue.submit(self._exchange, question).result()
        if isinstance(answer, InputError):
            raise answer
        return answer

    def _exchange(self, question: tuple[Any, ...]) -> Any:
        """A process that has died is started again, once for each question."""
        for _ in range(2):
            with suppress(EOFError, OSError):
                self._pipe.send(question)
                return self._pipe.recv()
            if not self._is_closed:
                self._start()
        return InputError("the agents' process has stopped")


def _serve(pipe: Connection, origin: Origin, key: str, folder: Path, agents: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    start_up()
    sys.stdout, warnings.showwarning = sys.stderr, show_warning
    bench = Bench(_design(origin, key, folder, agents), agents)
    with suppress(EOFError, OSError):
        while True:
            method, *arguments = pipe.recv()
            try:
                with blaming():
                    answer = getattr(bench, method)(*arguments)
            except InputError as fault:
                answer = InputError(str(fault))
            pipe.send(answer)


def _design(origin: Origin, key: str, folder: Path, agents: Sequence[str]) -> Design:
    """From the author's own files if they are unchanged, since a fault names its file."""
    with warnings.catch_warnings(action="ignore"):  # The server has shown them.
        with suppress(InputError):
            if (edition := present_edition(origin, agents)).key == key:
                return edition.design
        copied = copied_origin(folder, key)
        os.chdir(copied.folder)
        return copied.load()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
