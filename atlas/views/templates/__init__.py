"""Loads, compiles and renders Jinja templates."""
