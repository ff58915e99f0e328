"""Reading the journal back: the log, recaps, a battle's rounds, and undo."""
