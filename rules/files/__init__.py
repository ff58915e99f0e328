"""Readers and writers of the files that people bring: campaigns, ship sheets and tables."""
