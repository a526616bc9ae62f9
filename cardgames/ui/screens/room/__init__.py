"""The room around a shared table: its lobby, standings, chat and invitation."""
