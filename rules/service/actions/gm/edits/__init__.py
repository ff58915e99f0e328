"""Adding, changing and removing the things in a campaign."""
