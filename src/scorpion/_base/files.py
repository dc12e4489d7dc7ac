"""Writing a file so that neither a failure nor another run damages it."""

from __future__ import annotations

import contextlib
import errno
import os
import stat
from collections.abc import Iterator
from typing import BinaryIO

from scorpion._base.errors import ScorpionError


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Write beside ``path``, and take its place only once all is on the disk."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        # A pipe or a device must not be replaced, and a folder fails here by its own name.
        with open(path, "wb") as stream:
            yield stream
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".scorpion-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.errno and error.filename in (draft, None):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise


@contextlib.contextmanager
def locked(path: str) -> Iterator[None]:
    """Keep other runs from ``path``, by a file beside it. A killed run leaves no lock held."""
    import filelock

    folder, name = os.path.split(os.path.realpath(path))
    lock = filelock.FileLock(os.path.join(folder, f".{name}.lock"))
    try:
        os.stat(folder)  # filelock would make a folder whose name was mistyped.
        held = lock.acquire(timeout=0)
    except filelock.Timeout:
        raise ScorpionError(f"{path} is being written by another run") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    with held:
        yield
