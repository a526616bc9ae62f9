"""Snap on the full screen."""
