"""Gacha banners.

Two things happen independently: when hits come (`timing`), and what each one is (`featured`).
`chain` joins them pull by pull for any banner, and `convolution` is the quick way where both end.
"""
