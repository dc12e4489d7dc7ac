"""State and View, the typed faces of a table, with their text and their dealing."""
