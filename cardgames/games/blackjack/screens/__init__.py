"""Blackjack on the full screen: its table, the trainer and the coach."""
