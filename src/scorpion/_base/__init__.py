"""Helpers unrelated to cards: errors, argument checks, wording, text, files and extras."""
