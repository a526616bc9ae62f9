"""Blackjack at three tables, which share hands, dealing and turns."""
