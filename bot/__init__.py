"""Discord and the command line. No game rule lives here."""
