"""From feeds to verdicts: blocks, classifiers, counting and explanations."""
