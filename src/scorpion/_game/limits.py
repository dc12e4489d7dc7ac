"""How large a game may be. Building, reading and writing all enforce these limits."""

from __future__ import annotations

MAX_DEPTH = 32
MAX_MOVES = 100_000
MAX_BYTES = 16 * 2**20
TOO_DEEP = f"variations may nest {MAX_DEPTH} deep at most"
TOO_MANY_MOVES = f"a game may hold {MAX_MOVES:,} moves at most, variations included"
TOO_LARGE = "a game may take 16 MB at most"


def size_in_bytes(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))
