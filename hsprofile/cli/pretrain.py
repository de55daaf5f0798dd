import json
from pathlib import Path

from hsprofile import atomic
from hsprofile.cli.learning import announce
from hsprofile.cli.options.values import Count, Files, KnownLanguage, Output, Seed
from hsprofile.errors import require
from hsprofile.io.sources import for_language, read_texts
from hsprofile.paper.elmo import layout
from hsprofile.paper.tokens import sentence

_REPORT = "training.json"


def run(*, tweets: Files, lang: KnownLanguage, output: Output | None = None, epochs: Count = 2, seed: Seed = 0) -> None:
    """Train a compact ELMo on tweets.

    Args:
        tweets: Text files with one post a line, tables or PAN corpora.
        lang: en or es.
        output: The folder for the weights (default: models/elmo/<lang>).
        epochs: How many times to go through the tweets.
        seed: The seed of every random choice.
    """
    require("h5py", extra="train")  # before the long part, not after it
    require("torch", extra="train")
    from hsprofile.paper.elmo.pretrain import OPTIONS, pretrain

    folder = output or Path("models", "elmo", lang)
    atomic.check_replaceable(folder, lambda path: (path / _REPORT).is_file(), "a pretrained ELMo")
    posts = (post for path in for_language(tweets, lang) for post in read_texts(path, lang))
    trained = pretrain((sentence(post, lang) for post in posts), epochs=epochs, seed=seed)
    report = json.dumps(trained.report, indent=2)

    def fill(new: Path) -> None:
        layout.write(new, OPTIONS, trained.weights)
        (new / _REPORT).write_text(report + "\n")

    announce("the weights", folder, atomic.write_folder(folder, fill))
    print(report)
