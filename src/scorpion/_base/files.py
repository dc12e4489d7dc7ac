"""Opening a file, and writing one so that neither a failure nor another run damages it."""

from __future__ import annotations

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from scorpion._base.errors import ScorpionError


@contextlib.contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file, and unpack it if it is compressed with gzip."""
    import gzip
    import zlib

    with open(path, "rb") as stream:
        try:
            # The name does not tell: older releases wrote plain text to a path that ends in .gz.
            is_packed = stream.peek(2).startswith(b"\x1f\x8b")
            yield cast(BinaryIO, gzip.GzipFile(fileobj=stream)) if is_packed else stream
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise ScorpionError(f"{os.fspath(path)} is a damaged gzip file: {error}") from None


@contextlib.contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Replace a file as ``replacing`` does, and compress it if its name ends in ``.gz``."""
    import gzip

    with replacing(path) as stream:
        if os.fspath(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as packed:
                yield cast(BinaryIO, packed)
        else:
            yield stream


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Write to a temporary file, and replace ``path`` with it once it is all on the disk."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        # A pipe or a device must not be replaced, and for a folder this error names the right path.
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
                if sys.platform != "win32":  # Keep the group, since others may share the file.
                    with contextlib.suppress(OSError):
                        os.chown(draft, -1, os.stat(path).st_gid)
                os.chmod(draft, stat.S_IMODE(mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.errno and error.filename in (draft, None):
            cause = error.strerror
            if sys.platform == "win32" and error.filename2 and error.errno == errno.EACCES:
                cause = "Windows cannot replace a file that this or another program has open"
            raise OSError(error.errno, cause, os.fspath(path)) from None
        raise


class _TrialOverError(Exception):
    """Leaves ``replacing`` before it replaces anything."""


def check_writable(path: str) -> None:
    """Raise now what writing the file would raise after long work, and change nothing."""
    if not Path(path).is_fifo():  # Its reader would take the trial for an empty file.
        with contextlib.suppress(_TrialOverError), replacing(path):
            raise _TrialOverError
    if sys.platform == "win32" and not os.path.lexists(path):
        # Windows can report a name that is too long as missing, until the file is made.
        with contextlib.suppress(FileExistsError):
            os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_TEMPORARY))


@contextlib.contextmanager
def locked(path: str, *, wait: bool = False) -> Iterator[None]:
    """Lock ``path`` with a lock file beside it. The lock is released if the run is killed."""
    import filelock

    folder, name = os.path.split(os.path.realpath(path))
    lock = os.path.join(folder, f".{name}.lock")
    try:
        os.stat(folder)  # filelock would make a folder whose name was mistyped.
        # A soft lock could outlive a run that was killed.
        native = filelock.FileLock(lock, mode=0o666, fallback_to_soft=False)
        held = native.acquire(timeout=-1 if wait else 0)
    except filelock.Timeout:
        raise ScorpionError(f"{path} is being written by another run") from None
    except OSError as error:
        cause = error.strerror
        if error.errno in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
            cause = f"this file system cannot lock files ({cause}); use a folder on another disk"
        elif isinstance(error, PermissionError) and os.path.lexists(lock):
            cause, path = f"{cause}; delete this lock file if no run is writing {path}", lock
        raise OSError(error.errno, cause, path) from None
    with held:
        yield
