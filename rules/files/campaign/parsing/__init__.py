"""From a file's text to plain data, before it is checked against the schema."""
