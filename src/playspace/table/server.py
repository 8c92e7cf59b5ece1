"""Lay the tables, and serve them until the process is stopped."""

import errno
import gc
import ipaddress
import os
import socket
import threading
from itertools import product

import anyio.to_thread
import uvicorn

from ..errors import InputError
from ..games import built_in
from ..sources import key_of
from .app import Chair, make_app
from .house import ME, House, Setup
from .links import Links
from .tables import Table

THREADS = 2000  # Each page that waits for news holds one.


class Server:
    def __init__(self, setup: Setup, tables: int, host: str, port: int | None) -> None:
        """It listens at once, so its links can be printed before it is run."""
        self.house = house = House(setup)
        game = setup.origin.game
        place = game if game in built_in() else os.path.relpath(game, house.folder)
        key = key_of(place, setup.origin.design, house.line_up)
        self.kept = Links(house.folder, key)
        self.socket = _listening(host, port, self.kept.port)
        address, port = self.socket.getsockname()[:2]
        entrants = [place for place, name in enumerate(house.line_up) if name == ME]
        secrets = self.kept.keep(port, tables * len(entrants))
        keys = [f"{key}-{number}" for number in range(tables)]
        last = house.last_games(keys)
        laid = [Table(house, k, 1 + i * len(entrants), last.get(k)) for i, k in enumerate(keys)]
        self.chairs = dict(zip(secrets, map(Chair._make, product(laid, entrants)), strict=True))
        self.links = [f"http://{_name_of(host, address)}:{port}/seat/{x}" for x in secrets]

    def run(self) -> None:
        """All is saved already, so Ctrl-C need not wait for uvicorn, which has another thread."""
        config = uvicorn.Config(make_app(self.chairs), log_level="error", lifespan="off")
        gc.freeze()  # Looking through the libraries' objects would hold a move up for 100 ms.

        async def serve() -> None:
            anyio.to_thread.current_default_thread_limiter().total_tokens = THREADS
            await uvicorn.Server(config).serve([self.socket])

        thread = threading.Thread(target=anyio.run, args=(serve,), daemon=True)
        thread.start()
        try:
            thread.join()
        finally:
            self.house.close()


def _listening(host: str, port: int | None, last_port: int) -> socket.socket:
    """Without a port, the last one if it is free, and else any."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, last_port if port is None else port), family=family)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise InputError(f"--host {host} is no address of this machine") from None
        if port is None and last_port:
            return _listening(host, None, 0)
        raise InputError(
            f"port {port}: {os.strerror(error.errno)}; choose another with --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _name_of(host: str, address: str) -> str:
    """As a friend's browser can find it."""
    if ipaddress.ip_address(address).is_unspecified:
        return socket.gethostname()
    return f"[{host}]" if ":" in host else host
