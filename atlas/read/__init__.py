"""The referee's files, turned into checked records."""
