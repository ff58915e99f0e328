"""What a campaign is made of, as plain values that the rules read and replace."""
