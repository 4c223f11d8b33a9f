"""Makes the names of worlds, stars and regions."""
