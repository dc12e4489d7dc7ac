"""How hard a deal is."""
