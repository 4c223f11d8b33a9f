"""Surveyed sectors, written as the files that other tools read."""
