"""The basic errors. Those that a program can translate are in _values/explanations.py."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any


class ScorpionError(ValueError):
    """Bad input of any kind. A file that cannot be opened is an ``OSError`` instead."""

    __module__ = "scorpion"

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors are pickled between processes, and the subclasses take different arguments.
        return ValueError.__new__, (type(self), *self.args), self.__dict__


class NotationError(ScorpionError):
    """Text that cannot be read. The message starts with the line and column.

    :param problem: What is wrong.
    :param line: The line, from 1.
    :param column: The character in that line, from 1.
    :param game: The game's number in its file, from 1.
    """

    __module__ = "scorpion"

    problem: str
    """The message without the game, line and column."""
    line: int
    """The line, from 1."""
    column: int
    """The character in that line, from 1."""
    game: int | None
    """The game's number in its file, from 1. None if the text is not a game."""

    def __init__(self, problem: str, line: int, column: int, game: int | None = None) -> None:
        which = "" if game is None else f"game {game}, "
        ScorpionError.__init__(self, f"{which}line {line}, column {column}: {problem}")
        self.problem, self.line, self.column, self.game = problem, line, column, game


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
