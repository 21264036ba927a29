"""The chance that the cards drawn from a deck pass a test.

cards      a deck's rows, and the names and tags that stand for them
parser     a test of cards to the notation's tree
words      that tree in words, with notes
counters   a tree to the counts that it needs, and the checks that it makes of them
hands      every hand that the checks tell apart, with its weight
questions  the chance, with mulligans and a condition, and its table by copies
"""
