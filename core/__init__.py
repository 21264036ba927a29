"""The mathematics: typed values in, plain results out, and nothing about cells or files.

errors      the one error class
work        the limit on a call's work
cache       one cache for all costly results
garbage     pausing the collector while many objects are made
targets     when a chance has reached a target
decimals    doubles as the decimals that people typed
numerics/   special functions and linear algebra
cumulative  repeated rolls at a fixed rate
collecting  collecting a set of items

The other folders are the subjects. decks/ and chains/ build on notation/.
"""
