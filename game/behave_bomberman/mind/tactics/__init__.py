"""Looking a few moves ahead: what each of the bot's moves risks, and what it leaves the other players."""
