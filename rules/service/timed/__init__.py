"""What happens in real time, with nobody pressing anything."""
