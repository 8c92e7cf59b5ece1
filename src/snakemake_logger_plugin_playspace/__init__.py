"""Snakemake's `--logger playspace`, which sends its events down a pipe, each as a line of JSON.

Snakemake finds a plugin by the name of its package, and imports it whenever it starts.
"""

import json
import os
from dataclasses import dataclass, field
from logging import LogRecord
from typing import cast

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.settings import LogHandlerSettingsBase

DETAILS = ("event", "done", "total", "jobid", "job_id", "rule_name", "rule_msg", "log")


@dataclass
class LogHandlerSettings(LogHandlerSettingsBase):
    pipe: int | None = field(
        default=None, metadata={"help": "The descriptor to write to.", "type": int}
    )


class LogHandler(LogHandlerBase):
    writes_to_stream = writes_to_file = needs_rulegraph = False
    has_filter = has_formatter = True  # So that Snakemake adds none.

    def __post_init__(self) -> None:
        descriptor = cast(LogHandlerSettings, self.settings).pipe
        if descriptor is None:
            raise ValueError("--logger playspace is for `playspace run` to pass")
        self.pipe = os.fdopen(descriptor, "w", buffering=1)

    def emit(self, record: LogRecord) -> None:
        details = {name: getattr(record, name) for name in DETAILS if hasattr(record, name)}
        print(json.dumps({"message": record.getMessage(), **details}, default=str), file=self.pipe)
