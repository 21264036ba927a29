"""Dice thrown together.

totals       a pool's total, by the quickest method that its modifiers allow
one_die      what the modifiers do to one die
ranks        the sum of the kept dice, where the dice are alike or plain
mixed_ranks  the same for unlike dice, and for kept dice that roll on
any_order    a pool's total, whatever the order of its modifiers
throws       several results of one throw
measures     what can be read off a pool, face by face
sweep        the joint distribution of those measures
"""
