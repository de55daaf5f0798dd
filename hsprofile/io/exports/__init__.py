"""The formats in which platforms and collectors export posts, each described as data."""
