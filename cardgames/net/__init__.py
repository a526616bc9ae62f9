"""Tables over WebSockets, for any game: the server and its client."""
