"""The file that ``scorpion play`` saves to, which others may write as well."""

from __future__ import annotations

import itertools
import os
import shutil
from pathlib import Path

from scorpion import Annotation, ScorpionError, sgn
from scorpion._base.files import reading, replacing
from scorpion._base.wording import printable
from scorpion._cli.console import AnyGame


class SaveFile:
    """Makes a backup before it overwrites anything other than a game that it saved itself."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._expendable = b""

    def games(self) -> list[AnyGame]:
        """Read the first two games, or none from a file that is missing or empty."""
        if not os.path.isfile(self.path) or not os.path.getsize(self.path):
            return []
        try:
            games = list(itertools.islice(sgn.read(self.path, unknown_cards=True), 2))
        except ScorpionError as error:
            raise ScorpionError(
                f"{self.path} is left as it is, as no game can be resumed from it: {error}"
            ) from None
        # Saving would drop a title, and undoing would drop annotations.
        if set(games[0].annotations) <= {Annotation()} and self._holds_only(games[0]):
            self._expendable = self._content()
        return games

    def save(self, game: AnyGame) -> None:
        content = self._content()
        if content and content != self._expendable:
            copy = self._keep(content)
            print(printable(f"{self.path} has text that saving would lose; it is kept as {copy}."))
        sgn.write(self.path, game)
        self._expendable = self._content()

    def set_aside(self, game: AnyGame) -> None:
        """Keep a copy of a game that another is about to replace."""
        self.save(game)
        print(printable(f"The game that you left is kept as {self._keep(self._content())}."))

    def _holds_only(self, game: AnyGame) -> bool:
        text = sgn.dumps(game).encode()
        with reading(self.path) as file:
            return file.read(len(text) + 1) == text

    def _content(self) -> bytes:
        return Path(self.path).read_bytes() if os.path.isfile(self.path) else b""

    def _keep(self, content: bytes) -> str:
        names = (f"{self.path}.{number}.bak" for number in itertools.count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        with replacing(copy) as stream:
            shutil.copymode(self.path, stream.name)
            stream.write(content)
        self._expendable = content
        return copy
