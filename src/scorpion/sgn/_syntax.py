"""The notation's building blocks, as patterns, and its escapes.

Repeats are possessive, so that no input can make a pattern backtrack for long.
"""

from __future__ import annotations

import re

from scorpion._base.typed_text import BLANKS
from scorpion._base.wording import printable
from scorpion._game.tags import NAME

# A byte-order mark is where one file was joined to another, so it ends a line.
LINE_END = r"\n\ufeff"
GAP = r"[^\S\n]*+"

END_WORD = r'(?<!["“])(?:\*|(?<!\w)(?ai:won|lost|resigned)(?!\w))'

TAG_START = rf'\[{GAP}{NAME}{GAP}["“”„‘]'
# Neither kind of value runs on into the next tag when its own quotes do not match.
_STRAIGHT_VALUE = rf'"((?:[^"”\\\n]++|\\.|”(?!\]{GAP}{TAG_START}))*+)"'
_CURLY_VALUE = rf'[“”„‘"]((?:[^"“”‘’\\\n\[]++|\\.|[“”‘’](?!{GAP}\])|(?!{TAG_START})\[)*+)["“”‘’]'
TAG = rf"\[{GAP}({NAME}){GAP}(?:{_STRAIGHT_VALUE}|{_CURLY_VALUE}){GAP}\]"
# Capturing inside a possessive repeat is slow, and faulty in some Pythons.
PLAIN_TAG = re.sub(r"\((?!\?)", "(?:", TAG)

# A tag stuck to a line's last word is the start of a file joined on without a line end.
REST_OF_LINE = rf"(?:[^\[{LINE_END}]++|(?<=[\s#%;\]])\[|(?!{PLAIN_TAG}{GAP}\n)\[)*+"
PASSED_LINE = rf"(?:\A|[{BLANKS}]*[{LINE_END}]{GAP})[#%]{REST_OF_LINE}"

# It stops at a { or a tag line as well as at }, so that an unclosed one swallows no game.
COMMENT_TEXT = (
    rf"(?:[^{{}}\\\[]*[^{{}}\\\[{BLANKS}]|\[|(?:[^\S\n]++|\u200b)++"
    rf"|\\u\{{[0-9a-fA-F]{{1,6}}\}}|\\[^{LINE_END}]?"
    rf"|[{LINE_END}][{BLANKS}]*+(?!{TAG_START}))*+"
)

_ESCAPE = re.compile(
    r'\\(?:([\\"{}\[nr])|u\{([0-9a-fA-F]{1,5}|(?:10|0[0-9a-fA-F])[0-9a-fA-F]{4})\})'
)
_LINE_ENDS = {"n": "\n", "r": "\r"}
_IN_ALL_TEXT = {"\\": r"\\", "\n": r"\n", "\r": r"\r"}
_IN_TAGS = str.maketrans({**_IN_ALL_TEXT, '"': r"\""})
_IN_COMMENTS = str.maketrans({**_IN_ALL_TEXT, "{": r"\{", "}": r"\}"})


def unescape(text: str) -> str:
    return _ESCAPE.sub(_unescaped, text) if "\\" in text else text


def _unescaped(found: re.Match[str]) -> str:
    return _LINE_ENDS.get(found[1], found[1]) if found[1] else chr(int(found[2], 16))


def tag_text(name: str, value: str) -> str:
    text = printable(value.translate(_IN_TAGS))
    if "”]" in text:
        text = text.replace("[", r"\[")  # Otherwise it could be read as two tags.
    return f'[{name} "{text}"]'


def comment_text(comment: str) -> str:
    return f"{{{printable(comment.translate(_IN_COMMENTS))}}}"
