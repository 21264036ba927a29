"""Two-player games in matrix form."""
