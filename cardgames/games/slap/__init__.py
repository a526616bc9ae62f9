"""Snap, Slapjack and Ratscrew: each is a race to slap the pile."""
