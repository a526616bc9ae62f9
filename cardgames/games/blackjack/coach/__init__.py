"""Exact odds, and what is built on them. docs/coach.md explains the method.

Only `finals`, `hands`, `solver` and the modules that import them load NumPy.
"""
