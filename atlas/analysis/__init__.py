"""Works out routes, borders, trade and journeys from an edition."""
