"""Snap in words."""
