"""Reading authors from PAN corpora and tables, and writing what was predicted for them."""
