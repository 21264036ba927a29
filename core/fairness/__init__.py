"""Tests of whether a die is fair."""
