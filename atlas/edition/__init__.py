"""Turns the survey and the notes into an edition: what one audience may see."""
