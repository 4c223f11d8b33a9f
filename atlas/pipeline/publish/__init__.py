"""Publishes the players' edition with git."""
