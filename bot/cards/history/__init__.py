"""What has happened so far: the log, the recap and the chronicle."""
