"""Fit a model and save it: python train.py -i CORPUS"""

import sys

from hsprofile.cli import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
