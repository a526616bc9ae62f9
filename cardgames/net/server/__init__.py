"""The server: its port, its rooms, their store, and the phone page."""
