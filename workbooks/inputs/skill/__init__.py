"""Candidate moves, from a file or from a real Stockfish.

moves      a user's file of moves and scores
position   a position from its FEN, checked before an engine sees it
uci        an engine's process
stockfish  its candidates at each depth, and the moves that it really plays
"""
