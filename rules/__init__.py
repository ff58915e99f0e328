"""The game: rules, files, storage and the service in front of them."""
