"""Crazy Eights: match the rank or the suit, and be first with no cards."""
