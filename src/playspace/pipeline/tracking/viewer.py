"""Serve MLflow's UI."""

import os
import socket
import sys
from typing import NoReturn
from urllib.parse import quote

from ...errors import InputError
from ...places import DATABASE, own_tracking_uri, tracking_uri

HOST = "127.0.0.1"


def serve(port: int) -> NoReturn:
    if (own_tracking_uri() or "").startswith(("http:", "https:")):
        raise InputError("MLFLOW_TRACKING_URI names a server, so open that in a browser")
    if not own_tracking_uri() and not DATABASE.exists():
        raise InputError(f"there is no {DATABASE} in this folder: `playspace run` makes it")
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError as error:
            raise InputError(f"port {port}: {error.strerror}; choose another with --port") from None

    from .tracker import LEVEL_TAG, experiments

    studies_only = quote(f"tags.`{LEVEL_TAG}` = 'study'")
    for name, number in experiments().items():
        page = f"experiments/{number}/runs?workflowType=machine_learning"
        print(f"{name}: http://{HOST}:{port}/#/{page}&searchFilter={studies_only}", flush=True)
    command = [sys.executable, "-m", "mlflow", "server", "--backend-store-uri", tracking_uri()]
    command += ["--host", HOST, "--port", str(port), "--workers", "1"]
    # Its background workers serve only its GenAI features, and take a gigabyte.
    os.execve(
        sys.executable,
        command,
        {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", "PYTHONSAFEPATH": "1", **os.environ},
    )
