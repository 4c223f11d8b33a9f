"""Rolls each world's places, people, quarrels and work. `sector` is the way in."""
