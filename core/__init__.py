"""The mathematics: typed values in, plain results out, and nothing about cells or files."""
