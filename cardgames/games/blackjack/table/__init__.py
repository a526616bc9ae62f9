"""A Blackjack table, for one player at home or several on a server."""
