"""Tokens to vectors: ELMo, fastText and transformers."""
