"""Dominion's Venture card.

worth      a treasure's mean worth in a deck with Ventures
hand       the coins of one hand, by the card's real rule
best       the best split of buys between Golds and Ventures
priority   a buying order
solitaire  whole games, many at a time
"""
