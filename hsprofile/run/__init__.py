"""Applying a model to a whole input in bounded memory, on this machine or on a cluster."""
