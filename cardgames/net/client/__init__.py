"""Joining a server's room from a terminal."""
