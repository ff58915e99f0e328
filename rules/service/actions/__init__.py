"""Everything that a person can do to a campaign, whether by command or by button."""
