"""The full screen of any game of turns. All that it knows of the game is its scenes."""
