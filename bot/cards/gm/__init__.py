"""The GM's cards and forms: set-up, imports, prompts and settings."""
