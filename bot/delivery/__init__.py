"""Getting answers and posts to Discord: in time, in order, and within its limits."""
