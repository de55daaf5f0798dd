"""Tables of every kind, each opened as a relation in DuckDB."""
