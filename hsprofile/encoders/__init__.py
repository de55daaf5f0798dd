"""Text to vectors: what every encoder shares, and Hugging Face transformers."""
