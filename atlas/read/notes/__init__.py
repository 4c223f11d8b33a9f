"""Reads the referee's Markdown notes."""
