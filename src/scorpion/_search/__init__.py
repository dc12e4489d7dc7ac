"""Looking ahead: all that the solver and the bots share, with a proof for each shortcut."""
