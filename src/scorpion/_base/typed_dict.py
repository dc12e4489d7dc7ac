"""A TypedDict that pydantic accepts, which the one in Python 3.11 is not."""

import sys

if sys.version_info >= (3, 12):
    from typing import TypedDict
else:
    from typing_extensions import TypedDict

__all__ = ["TypedDict"]
