"""Words that every game and front end shares."""
