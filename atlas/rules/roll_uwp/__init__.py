"""Rolls the digits of a UWP, as each edition does."""
