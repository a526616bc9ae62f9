"""Tables over WebSockets: the server, and the client, which is a remote chair."""
