"""Measurements against the project's speed targets. See docs/performance.md."""
