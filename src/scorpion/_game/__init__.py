"""The record of a game: its moves, annotations, tags and limits, and a cursor in it."""
