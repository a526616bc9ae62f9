"""The fast simulator: thousands of Casino shoes at once, with one array element for each.

It repeats the rules of `rules/casino.py`, and a test holds it to them round by round.
"""
