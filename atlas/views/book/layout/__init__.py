"""Lays out each kind of part from its template. Importing any of this loads WeasyPrint, so only a worker does."""
