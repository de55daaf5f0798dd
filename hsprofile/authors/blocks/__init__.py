"""Blocks: feeds to a matrix with one row an author."""
