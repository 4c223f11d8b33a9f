"""Starts a new campaign."""
