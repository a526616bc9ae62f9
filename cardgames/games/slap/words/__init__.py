"""The slap games in words."""
