"""What all pictures are drawn with. It knows nothing of the game."""
