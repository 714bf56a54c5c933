"""The child's end of the command line's pipes. `python.rs` describes the frames."""

import os
import signal
import struct
import sys

REQUEST, REPLY = 0, 1
HEADER = struct.Struct("<BQ")

# The pipes move to descriptors of their own, so that nothing that a program reads or prints can reach them.
incoming, outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)


def send(kind: int, message: bytes) -> None:
    outgoing.write(HEADER.pack(kind, len(message)))
    outgoing.write(message)
    outgoing.flush()


def receive() -> "tuple[int, bytes]":
    header = incoming.read(HEADER.size)
    if len(header) < HEADER.size:
        os._exit(0)
    kind, length = HEADER.unpack(header)
    return kind, incoming.read(length)


def serve_until_reply() -> bytes:
    while True:
        kind, message = receive()
        if kind == REPLY:
            return message
        send(REPLY, boot.handle(message, call))


def call(request: bytes) -> bytes:
    send(REQUEST, request)
    return serve_until_reply()


if sys.version_info[:2] >= (3, 9):  # noqa: UP036
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A file such as the user's own random.py must not stand in for a module that rddscope imports.
    sys.path = [entry for entry in sys.path if entry]
    outgoing.write(b"rddscope is listening\n")
    outgoing.flush()
    boot = type(sys)("rddscope_boot")
    exec(receive()[1], vars(boot))
    vars(boot)["script"] = os.path.abspath(sys.argv[1])
    serve_until_reply()
