"""The table that draws any game of turns from its scenes."""
