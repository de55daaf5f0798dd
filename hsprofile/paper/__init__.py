"""What only the paper needs: its tokens, encoders, blocks and classifiers, and the rerun of its table."""
