"""The declarations, one module a family. Importing a module registers its formulas.

odds, pity, roll, deck, chain, dice, dice_planning, games, venture, skill, help   the families
FAMILY_kinds   kinds of argument that only that family takes
pity_settings  a banner's settings, from a range or a file
dice_data      tells a tally from raw rolls
games_tables   a game's solution, laid out for cells
"""
