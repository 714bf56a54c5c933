"""What the program's functions take along to their tasks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def watching(steps: object) -> Iterator[None]:
    yield
