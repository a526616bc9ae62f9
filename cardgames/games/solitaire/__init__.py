"""Klondike and FreeCell, and a solver for each."""
