"""What Snakemake has said of a run, through `snakemake_logger_plugin_playspace`."""

import json
import os
import select
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from snakemake_interface_logger_plugins.common import LogEvent

Show = Callable[[int, int], None]  # Takes the jobs done, and the total.


@dataclass(frozen=True)
class Failure:
    rule: str
    logs: list[str]
    message: str  # The executor's.


class Events:
    def __init__(self, pipe: int, show: Show) -> None:
        self.pipe, self.show = pipe, show
        self.done = 0
        self.failures: dict[int, Failure] = {}  # By Snakemake's id, unless a retry succeeded.
        self.messages: list[str] = []  # Snakemake's and the executor's, in order.
        self._unread = b""

    def listen(self, patience: float | None = None) -> None:
        """Until Snakemake ends, or has been silent for `patience` seconds."""
        while select.select([self.pipe], [], [], patience)[0]:
            chunk = os.read(self.pipe, 1 << 16)
            if not chunk:
                return
            *lines, self._unread = (self._unread + chunk).split(b"\n")
            for line in lines:
                self._note(json.loads(line))

    def _note(self, record: dict[str, Any]) -> None:
        match record.get("event"):
            case LogEvent.PROGRESS:
                total = record["total"] - 1  # The last step only names the targets.
                self.done = min(record["done"], total)
                self.show(self.done, total)
            case LogEvent.JOB_ERROR:
                failure = Failure(record["rule_name"], record["log"], record["rule_msg"] or "")
                self.failures[record["jobid"]] = failure
            case LogEvent.JOB_FINISHED:
                self.failures.pop(record["job_id"], None)
            case LogEvent.ERROR | None:
                self.messages.append(record["message"])
