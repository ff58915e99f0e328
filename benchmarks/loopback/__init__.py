"""The real bot, in a process of its own, against a stand-in for Discord on 127.0.0.1."""
