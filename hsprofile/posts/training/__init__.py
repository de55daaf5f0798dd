"""Training the post classifier. Only this package needs torch."""
