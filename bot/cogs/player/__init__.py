"""The commands that players use."""
