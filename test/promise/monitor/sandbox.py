"""Keep a program from reaching the network or starting a process.

This stops ordinary programs, which fetch a URL or call a tool while they run. It is no defence
against hostile code.
"""

import _posixsubprocess
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import grpc

FORBIDDEN = frozenset(
    {
        "os.exec",
        "os.fork",
        "os.forkpty",
        "os.posix_spawn",
        "os.system",
        "socket.bind",
        "socket.connect",
        "socket.getaddrinfo",
        "socket.gethostbyaddr",
        "socket.gethostbyname",
        "socket.getnameinfo",
        "socket.sendmsg",
        "socket.sendto",
        "subprocess.Popen",
    }
)
_is_closed = False


class ForbiddenError(RuntimeError):
    """The program tried to leave the sandbox."""


def refuse(*_args: object, **_kwargs: object) -> NoReturn:
    """Stand in for a function that raises no audit event."""
    raise ForbiddenError("native sockets and processes")


def audit(event: str, args: tuple[Any, ...]) -> None:
    """Refuse the forbidden events. An event loop needs a pair of local sockets, so those pass."""
    if _is_closed and (event in FORBIDDEN or (event == "socket.__new__" and args[1] != socket.AF_UNIX)):
        raise ForbiddenError(event)


class IdleServer:
    """Stands in for the gRPC server that offers a program's `transforms=` to the engine."""

    def __init__(self, *_args: object, **_kwargs: object) -> None:
        """Open nothing."""

    def add_generic_rpc_handlers(self, *_args: object) -> None:
        """Ignore the handlers: no engine will call them."""

    add_registered_method_handlers = add_generic_rpc_handlers

    def add_insecure_port(self, address: str) -> int:
        """Bind nothing."""
        return 0

    async def start(self) -> None:
        """Serve nothing."""

    async def stop(self, grace: float) -> None:
        """Stop nothing."""


@contextmanager
def closed() -> Iterator[None]:
    """Refuse the forbidden events while a program runs."""
    global _is_closed
    _is_closed = True
    try:
        yield
    finally:
        _is_closed = False


def install() -> None:
    """Put the sandbox around this process, once."""
    _posixsubprocess.fork_exec = refuse
    for module in (grpc, grpc.aio):
        module.insecure_channel = module.secure_channel = refuse
    grpc.server = refuse
    grpc.aio.server = IdleServer
    sys.addaudithook(audit)
