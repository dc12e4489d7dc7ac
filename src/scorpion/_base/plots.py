"""Whether a plot can be drawn into a file."""

from __future__ import annotations

import errno
import os

from scorpion._base.errors import ScorpionError
from scorpion._base.extras import needs_extra
from scorpion._base.wording import quote

_FORMATS = ("png", "svg", "pdf")


def check_can_draw(path: str | os.PathLike[str] | None) -> str | None:
    """Return the path's image format, if any. Call this first, so a long study fails early."""
    with needs_extra("plot", "a plot"):
        import matplotlib
        import matplotlib.figure  # noqa: F401  # Only this loads all that a figure needs.
    if path is None:
        return None
    name = os.fspath(path)
    kind = os.path.splitext(name)[1][1:].lower()
    if kind not in _FORMATS:
        raise ScorpionError(f"a plot's file must end in .png, .svg or .pdf, not {quote(name)}")
    if not os.path.isdir(os.path.dirname(name) or "."):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    return kind
