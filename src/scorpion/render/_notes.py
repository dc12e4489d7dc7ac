"""Tags and comments as they are shown. The solver's reasons may name face-down cards."""

from __future__ import annotations

import re
from collections.abc import Mapping

_AUTHOR = re.compile(r"\[%(?:solver|coach)\]\s+")
# In games stored by releases up to 0.3, only the wording tells the solver's comments from others.
_SOLVERS_FINDING = re.compile(
    r"(\[%solver\]\s.*?|this game could never be won|move \d+, \S+, threw the win away):\s",
    re.DOTALL,
)


def _shown_tags(tags: Mapping[str, str], reveal: bool) -> dict[str, str]:
    """Leave out the solver's reason for a loss, unless the cards are revealed."""
    hides = not reveal and tags.get("Verdict") == "unwinnable"
    return {name: text for name, text in tags.items() if not (hides and name == "Explanation")}


def _shown_comment(comment: str, reveal: bool) -> str:
    """Leave out the library's mark, and the solver's reason unless the cards are revealed."""
    if not reveal and (finding := _SOLVERS_FINDING.match(comment)):
        comment = finding[1]
    author = _AUTHOR.match(comment)
    return comment[author.end() :] if author else comment
