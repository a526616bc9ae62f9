"""Exact odds, and what is built on them. docs/coach.md explains the method."""
