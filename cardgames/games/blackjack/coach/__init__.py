"""Exact odds, and what is built on them. docs/coach.md explains the method.

Only `exact`, `advisor` and `simulator/lockstep` load NumPy.
"""
