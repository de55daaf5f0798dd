"""Which language each post is in."""
