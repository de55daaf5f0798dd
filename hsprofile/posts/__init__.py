"""The post classifier: its training, its quick screen and its predictions."""
