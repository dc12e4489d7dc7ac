"""Optional dependencies."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator


class MissingExtraError(ModuleNotFoundError):
    """An optional dependency is not installed, or not in working order."""


@contextlib.contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into a message with the command that fixes it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs {error.name}; install it with: "
            f'pip install "scorpion-solitaire[{extra}]" (in a clone: pip install ".[{extra}]")',
            name=error.name,
        ) from None
    except Exception as error:  # A library built for another NumPy raises more than ImportError.
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise MissingExtraError(
            f"{purpose} needs a library that is installed but cannot be imported ({cause}); "
            f'reinstall it, or install "scorpion-solitaire[{extra}]" in a new environment'
        ) from error
