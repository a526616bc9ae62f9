"""An evening in a room: its people, and the seats of one table after another."""
