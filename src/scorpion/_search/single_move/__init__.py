"""The search for ``build=suit empty=king``, where each card but a King moves just once."""
