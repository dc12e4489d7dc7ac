"""The small values: cards, rules, moves and events, each with its text in a file beside it."""
