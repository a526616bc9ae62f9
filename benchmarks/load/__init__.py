"""The server under load, on loopback."""
