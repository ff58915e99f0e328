"""The parts of a file that take more than a copy of their fields, to read or to write."""
