"""The rules of every game. No I/O, no clock: time and chance come in as arguments."""
