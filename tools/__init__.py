"""Commands for developers: what regenerates the files that are built from the code."""
