"""Finding labels, numbers and names in a line, with no thought of the ship as a whole."""
