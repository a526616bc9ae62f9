"""All that games of turns share, so that each gives only its rules, words and scene."""
