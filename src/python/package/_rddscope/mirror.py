"""The workspace, for an interpreter whose file system does not hold it.

The files are laid out in the interpreter's own file system, so that `open`, `os`, `shutil` and `pathlib` all work
unchanged. A file starts as a blank of the right size and is filled when it is first opened, so a run copies only what
it reads. Files that match the engine's have the time 0, and any other is sent to the engine before it next looks.
"""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from . import link, sources
from .surroundings import undo

# Holds what `addFile` has copied, which is no part of the workspace.
PRIVATE_PREFIX = "spark-files-"
CHANGES = {"os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate"}
WRITING = os.O_WRONLY | os.O_RDWR


class Mirror:
    def __init__(self, root: str) -> None:
        self.root = root
        # The engine's files with their sizes, and its directories with none.
        self.known: dict[str, int | None] = {}
        self.blank: set[str] = set()
        self.touched = self.busy = False
        # What Pyodide keeps beside the workspace. Its empty directories, such as /tmp, are open to programs.
        self.foreign = {"/dev", "/proc", sources.LIBRARY_HOME}
        self.foreign.update(path for path, is_file in self.walk(root) if is_file)
        self.scaffold = {path for path, _ in self.walk(root)}

    def walk(self, directory: str) -> Iterator[tuple[str, bool]]:
        """Everything under a directory, parents first, and whether it is a file."""
        for name in sorted(os.listdir(directory)):
            path = os.path.join(directory, name)
            if path not in self.foreign and not name.startswith(PRIVATE_PREFIX) and not os.path.islink(path):
                yield path, not os.path.isdir(path)
                if os.path.isdir(path):
                    yield from self.walk(path)

    @contextmanager
    def working(self) -> Iterator[None]:
        before, self.busy = self.busy, True
        try:
            yield
        finally:
            self.busy = before

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self.busy or (event != "open" and event not in CHANGES):
            return
        self.touched |= event != "open" or bool(arguments[2] & WRITING)
        if event in ("open", "os.rename", "os.truncate") and not isinstance(arguments[0], int):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            inside = [own for own in self.blank if own.startswith(path + "/")] if event == "os.rename" else []
            for own in self.blank.intersection([path, *inside]):
                self.fill(own)

    def fill(self, path: str) -> None:
        self.blank.remove(path)
        with self.working():
            if os.path.isfile(path) and os.path.getmtime(path) == 0:
                with open(path, "wb") as file:
                    file.write(link.ask("read", path))
                os.utime(path, (0, 0))

    def pull(self, replaced: str | None = None) -> None:
        """Lays out what the engine has. Everything under `replaced` is new, even if its size is not."""
        listed = {"/" + path.lstrip("/"): size for path, size in link.ask("walk", self.root)}
        with self.working():
            for path in reversed(self.known):
                if path not in listed and path not in self.scaffold:
                    remove(path)
            for path, size in listed.items():
                is_new = self.known.get(path, -1) != size or (replaced and path.startswith(replaced + "/"))
                if is_new and size is None:
                    os.makedirs(path, exist_ok=True)
                elif is_new and path not in self.foreign:
                    with open(path, "wb") as file:
                        file.truncate(size)
                    os.utime(path, (0, 0))
                    self.blank.add(path)
        self.known = listed

    def push(self) -> None:
        """Tells the engine what the program has changed."""
        if not self.touched:
            return
        with self.working():
            present = dict(self.walk(self.root))
            for path in [path for path, size in self.known.items() if present.get(path) != (size is not None)]:
                del self.known[path]
                link.ask("delete", path)
            for path, is_file in present.items():
                if is_file and (path not in self.known or os.path.getmtime(path) != 0):
                    with open(path, "rb") as file:
                        link.ask("write", path, file.read())
                    os.utime(path, (0, 0))
                    self.known[path] = os.path.getsize(path)
                    self.blank.discard(path)
                elif path not in self.known and path not in self.scaffold:
                    link.ask("make_directories", path)
                    self.known[path] = None

    def clear(self) -> None:
        self.busy = True
        for path, _ in reversed(list(self.walk(self.root))):
            if path not in self.scaffold:
                remove(path)


def remove(path: str) -> None:
    if os.path.isdir(path):
        shutil.rmtree(path)
    elif os.path.exists(path):
        os.remove(path)


active: list[Mirror] = []


def install(root: str, add_auditor: Callable[[Callable[[str, tuple[Any, ...]], None]], None]) -> None:
    if sys.platform != "emscripten" and os.listdir(root):
        link.halt("unsupported", f"the workspace cannot be laid out in {root}, which is not empty", None, None)
    mirror = Mirror(root)
    undo.callback(mirror.clear)
    active.append(mirror)
    add_auditor(mirror.audit)
    os.chdir(root)
    mirror.pull()


def push() -> None:
    for mirror in active:
        mirror.push()


def pull(replaced: str | None = None) -> None:
    for mirror in active:
        mirror.push()
        mirror.pull(replaced)
