"""Snap, Slapjack and Ratscrew on the full screen."""
