"""The stylesheets and themes, installed as `cardgames.styles`."""
