"""The administrators' page: the health of the site, accounts, abandoned games and the log."""
