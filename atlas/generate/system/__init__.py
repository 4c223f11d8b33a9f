"""Rolls the stars, orbits and bodies of one system."""
