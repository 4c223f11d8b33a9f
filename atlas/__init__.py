"""Sector Atlas: from a sector definition to a browsable atlas, a gazetteer and handouts."""
