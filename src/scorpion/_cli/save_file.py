"""The file that ``scorpion play`` saves to, which others may write as well."""

from __future__ import annotations

import io
import itertools
import os
import shutil
from pathlib import Path

from scorpion import Annotation, sgn
from scorpion._base.files import replacing
from scorpion._base.wording import printable
from scorpion._cli.console import AnyGame


class SaveFile:
    """Makes a backup before it overwrites anything other than a game that it saved itself."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._expendable = b""

    def games(self) -> list[AnyGame]:
        """Read the first two games, or none from a file that is missing or empty."""
        content = self._content()
        every_game = sgn.read(io.BytesIO(content), unknown_cards=True)
        games = list(itertools.islice(every_game, 2)) if content else []
        # Saving would drop a title, and undoing would drop annotations.
        if games and set(games[0].annotations) <= {Annotation()}:
            self._expendable = sgn.dumps(games[0]).encode()
        return games

    def save(self, game: AnyGame) -> None:
        content = self._content()
        if content and content != self._expendable:
            copy = self._keep(content)
            print(printable(f"{self.path} has text that saving would lose; it is kept as {copy}."))
        sgn.write(self.path, game)
        self._expendable = sgn.dumps(game).encode()

    def set_aside(self, game: AnyGame) -> None:
        """Keep a copy of a game that another is about to replace."""
        self.save(game)
        print(printable(f"The game that you left is kept as {self._keep(self._content())}."))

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
