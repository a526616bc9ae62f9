"""The trainer's screens, and the review."""
