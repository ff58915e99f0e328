"""The campaign rules, C1-C16. They have no I/O, clock or randomness of their own."""
