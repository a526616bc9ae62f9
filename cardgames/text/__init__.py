"""Events as sentences, and the rules pages, for every front end."""
