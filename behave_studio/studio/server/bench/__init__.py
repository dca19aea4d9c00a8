"""A bot driven by hand, with no game, as a run that pages look at."""
