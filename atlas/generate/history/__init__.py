"""Applies the ship's log and the dated changes to the survey."""
