"""Keeping two runs from writing one file."""

from __future__ import annotations

import contextlib
import errno
import os
import sys
from collections.abc import Iterator

from scorpion._errors import ScorpionError

# The system's locks are held by a process, so they do not keep its own threads apart.
_HELD: dict[str, object] = {}


@contextlib.contextmanager
def locked(path: str) -> Iterator[None]:
    """Lock a file beside ``path``, which outlasts a rewrite. A killed run leaves no lock."""
    folder, name = os.path.split(os.path.realpath(path))
    marker, ticket = os.path.join(folder, f".{name}.lock"), object()
    busy = ScorpionError(f"{path} is being written by another run")
    if _HELD.setdefault(marker, ticket) is not ticket:
        raise busy
    with contextlib.ExitStack() as stack:
        stack.callback(_HELD.pop, marker)
        try:
            file = stack.enter_context(open(marker, "ab"))
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from None
        if not _take(file.fileno(), marker):
            raise busy
        stack.callback(_remove, marker)
        yield


def _take(descriptor: int, marker: str) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            # Unlike flock, this is not inherited by forked workers, which may outlive us.
            fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # The last holder may have removed the file between our opening and locking it.
        return os.path.samestat(os.fstat(descriptor), os.stat(marker))
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EAGAIN, errno.ENOENT):
            raise
        return False


def _remove(marker: str) -> None:
    with contextlib.suppress(OSError):  # Windows keeps an open file.
        os.unlink(marker)
