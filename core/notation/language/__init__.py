"""The notation as a language.

cursor       reads text a piece at a time, and points at errors
parser       text to a tree
term_reader  the kinds of pool, each with its modifiers
terms        one term's faces, modifiers and conditions
scope        the names that are known at a place
signatures   what each function takes
spelling     advice for notation that makes no sense here
syntax       the tree
bounds       the lowest and highest total that a tree allows
names        moves each name to the least part that needs it
folding      what is left of a tree once a name's result is known
dealing      the order in which draws that share a deck are made
words        the tree in words
misreadings  notation that is usually written with another meaning in mind
"""
