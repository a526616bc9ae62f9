"""The rules of Snap, Slapjack and Ratscrew."""
