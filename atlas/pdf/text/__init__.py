"""Measures, writes and embeds the text that WeasyPrint does not set."""
