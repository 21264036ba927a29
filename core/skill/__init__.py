"""How a weakened Stockfish picks its move."""
