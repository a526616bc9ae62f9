"""A room's screens, around whichever game is on its table."""
