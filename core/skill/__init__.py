"""How a weakened Stockfish picks its move.

versions  what differs between its releases
elo       its Elo setting as a level
scores    scores as people write them, and as it holds them
draw      its rule at one level
choice    each move's chance
textbook  the simpler rule that textbooks give
"""
