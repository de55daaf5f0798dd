"""Write one XML prediction an author: python predict.py -i IN -o OUT"""

import sys

from hsprofile.cli import main

if __name__ == "__main__":
    sys.exit(main(["predict", *sys.argv[1:]]))
