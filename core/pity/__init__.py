"""Gacha banners with pity."""
