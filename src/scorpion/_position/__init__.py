"""State and View, the public wrappers of a table, and how they are read, written and dealt."""
