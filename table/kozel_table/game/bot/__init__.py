"""The bot in a seat of the real table. People are its hands; its thinking is done elsewhere, and comes as an input."""
