import json
from argparse import Namespace
from pathlib import Path

from hsprofile import atomic
from hsprofile.cli.learning import announce
from hsprofile.errors import require
from hsprofile.io.sources import for_language, read_texts
from hsprofile.paper.elmo import layout
from hsprofile.paper.elmo.pretrain import OPTIONS, pretrain
from hsprofile.paper.tokens import sentence

_REPORT = "training.json"


def run(args: Namespace) -> None:
    require("h5py", extra="train")  # before the long part, not after it
    folder = args.output or Path("models", "elmo", args.lang)
    atomic.check_replaceable(folder, lambda path: (path / _REPORT).is_file(), "a pretrained ELMo")
    posts = (post for path in for_language(args.tweets, args.lang) for post in read_texts(path, args.lang))
    trained = pretrain((sentence(post, args.lang) for post in posts), epochs=args.epochs, seed=args.seed)
    report = json.dumps(trained.report, indent=2)

    def fill(new: Path) -> None:
        layout.write(new, OPTIONS, trained.weights)
        (new / _REPORT).write_text(report + "\n")

    announce("the weights", folder, atomic.write_folder(folder, fill))
    print(report)
