"""Ships that fly themselves, by the orders and the knowledge that a player would have."""
