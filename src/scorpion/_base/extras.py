"""Optional dependencies."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator


class MissingExtraError(ModuleNotFoundError):
    """An optional dependency is not installed."""


@contextlib.contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into a message with the command that mends it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs {error.name}; install it with: "
            f'pip install "scorpion-solitaire[{extra}]" (in a clone: pip install ".[{extra}]")',
            name=error.name,
        ) from None
