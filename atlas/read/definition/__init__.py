"""Reads sector.toml and atlas.toml. Only a campaign that has one pays for importing pydantic."""
