"""Classifiers, the profiler that joins blocks to one, and the saved folder."""
