"""From what was given to the whole survey. Nothing here knows of drawing or of audiences."""
