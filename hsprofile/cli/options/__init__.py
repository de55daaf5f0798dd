"""Options that several commands share. Each group is a dataclass whose fields are flags, with their help below them."""
