"""Plumbing that knows no cards: errors, argument checks, wording, text, files and extras."""
