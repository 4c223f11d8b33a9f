"""Previews the site on this computer."""
