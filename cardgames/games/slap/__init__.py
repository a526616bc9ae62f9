"""Snap: a race to slap the pile."""
