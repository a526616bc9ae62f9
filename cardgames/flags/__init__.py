"""Command-line flags, for the shell's commands and for each game's own."""
