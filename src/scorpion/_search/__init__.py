"""Looking ahead: all that the solver and the adviser share, with a proof for each shortcut."""
