"""Blackjack at the Classic, Showdown and Casino tables, and its coach."""
