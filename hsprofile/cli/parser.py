"""Every option of every command. Nothing heavy is imported, so `--help` answers at once."""

import math
import os
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from hsprofile import __version__
from hsprofile.io.author import LANGUAGES, language_code

_AUTHORS = "a PAN corpus (folder or zip), or a CSV, TSV, JSON Lines or Parquet table with one post a row"


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="hsprofile", description="Estimate from an author's posts whether they spread hate speech."
    )
    top.add_argument("--version", action="version", version=__version__)
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for build in (_predict, _score, _report, _evaluate, _train, _cv, _audit, _reproduce, _scorers, _pretrain):
        name, summary = build.__name__.lstrip("_"), build.__doc__
        build(commands.add_parser(name, help=summary, description=summary, allow_abbrev=False))
    return top


def _predict(p: ArgumentParser) -> None:
    """write one XML prediction an author, as TIRA expects"""
    for flags, variables, text in (
        (("-i", "--input"), ("inputDataset", "TIRA_INPUT_DATASET"), _AUTHORS),
        (("-o", "--output"), ("outputDir", "TIRA_OUTPUT_DIR"), "the folder for <lang>/<id>.xml"),
    ):
        default = next(filter(None, map(os.environ.get, variables)), None)
        p.add_argument(*flags, type=Path, default=default, required=not default, help=f"{text} (or ${variables[0]})")
    _applying(p, "paper")


def _score(p: ArgumentParser) -> None:
    """rank authors by probability"""
    p.add_argument("input", type=Path, help=_AUTHORS)
    p.add_argument("-o", "--output", type=Path, help="a .csv, .tsv, .jsonl or .parquet file (default: the terminal)")
    _deciding(p)


def _report(p: ArgumentParser) -> None:
    """write an HTML report with the posts behind each score"""
    p.add_argument("input", type=Path, help=_AUTHORS)
    p.add_argument("-o", "--output", type=Path, default=Path("report.html"), help="default: report.html")
    _deciding(p)


def _evaluate(p: ArgumentParser) -> None:
    """score predictions as the official evaluator does"""
    p.add_argument("-p", "--predictions", type=Path, required=True, help="a folder of <lang>/<id>.xml")
    p.add_argument("-t", "--truth", type=Path, required=True, help="a PAN corpus, a truth file, or a table with labels")
    p.add_argument("-o", "--output", type=Path, help="the folder for evaluation.prototext (default: the predictions')")
    _reading(p)


def _train(p: ArgumentParser) -> None:
    """fit a model for each language and save it"""
    p.add_argument("-o", "--output", type=Path, help="the model's folder (default: models/<recipe>)")
    _recipe(p)


def _cv(p: ArgumentParser) -> None:
    """cross-validate a recipe"""
    p.add_argument("--posts", type=_counts, metavar="N,N", help="judge authors by their first N posts")
    _folds(p)
    _recipe(p)


def _audit(p: ArgumentParser) -> None:
    """plant known posts in feeds and count the verdicts that flip"""
    p.add_argument("--model", help="a shipped model or a folder; with --recipe instead, audit out of fold")
    _files(p, "--planted", "text,label files: 1 is hateful, 0 a harmless mention of a group")
    _files(p, "--hatecheck", "HateCheck's CSV files")
    _files(p, "--dialect", "files of tab-separated phrase pairs")
    p.add_argument("--n-planted", type=_count, default=20, metavar="N", help="posts replaced in a feed (default: 20)")
    p.add_argument("--authors", type=_count, metavar="N", help="non-spreaders for each breakdown (default: all)")
    _folds(p)
    _recipe(p, default=None)


def _reproduce(p: ArgumentParser) -> None:
    """rerun the paper's table by leave-one-out"""
    p.add_argument("-o", "--output", type=Path, required=True, help="the folder for the tables, plots and cache")
    p.add_argument("--rows", type=_names, metavar="ROW,ROW", help="default: all twelve")
    p.add_argument("--seeds", type=_count, default=5, metavar="N", help="forests for each row (default: 5)")
    p.add_argument("--grid", action="store_true", help="also search User2Vec's 4 x 4 settings")
    p.add_argument("--inspect", action="store_true", help="also list the author topics and map the user vectors")
    _jobs(p)
    _learning(p)


def _scorers(p: ArgumentParser) -> None:
    """train the post scorers that the evidence and deep recipes use"""
    _files(p, "--posts", "text,label files, named for their language as in founta.en.csv", required=True)
    _files(p, "--tweets", "more posts, without labels, for the encoder to label")
    p.add_argument("--lang", type=language_code, choices=LANGUAGES, help="for files whose names give no language")
    p.add_argument("--encoder", metavar="NAME|DIR", help="default: multilingual MiniLM")
    p.add_argument("-o", "--output", type=Path, default=Path("models/scorers"), help="default: models/scorers")
    _encoding(p)


def _pretrain(p: ArgumentParser) -> None:
    """train a compact ELMo on tweets"""
    _files(p, "--tweets", "text files with one post a line, tables or PAN corpora", required=True)
    p.add_argument("--lang", type=language_code, choices=LANGUAGES, required=True)
    p.add_argument("-o", "--output", type=Path, help="default: models/elmo/<lang>")
    p.add_argument("--epochs", type=_count, default=2, help="default: 2")
    p.add_argument("--seed", type=_seed, default=0)


def _reading(p: ArgumentParser, lang_help: str = "the language of authors who have none") -> None:
    group = p.add_argument_group("input")
    group.add_argument("--lang", type=language_code, help=lang_help)
    for role in ("author", "text", "lang", "label"):
        group.add_argument(f"--{role}-column", metavar="NAME", help=f"a table's {role} column (default: {role})")


def _applying(p: ArgumentParser, model: str) -> None:
    p.add_argument("--model", default=model, metavar="NAME|DIR", help=f"paper, evidence, deep or a folder ({model})")
    _jobs(p)
    p.add_argument("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, such as tcp://host:8786")
    _device(p)
    _reading(p)


def _deciding(p: ArgumentParser) -> None:
    p.add_argument("--threshold", type=float, help="flag authors from this probability up (default: above 0.5)")
    p.add_argument("--prevalence", type=float, help="the share of spreaders you expect, such as 0.05")
    p.add_argument("--positive", metavar="LABEL", help="the label that the probability is for (default: 1)")
    _applying(p, "evidence")


def _learning(p: ArgumentParser) -> None:
    p.add_argument("-i", "--input", type=Path, required=True, help=f"{_AUTHORS}, with labels")
    p.add_argument("--seed", type=_seed, default=0, help="default: 0")
    _reading(p, "use only this language; it also serves authors who have none")
    _encoding(p)
    group = p.add_argument_group("the paper's blocks")
    group.add_argument("--elmo", type=Path, metavar="DIR", help="AllenNLP's options.json and weights.hdf5")
    group.add_argument("--bert", metavar="NAME|DIR", help="default: bert-base-uncased, or multilingual BERT")
    group.add_argument("--fasttext", type=Path, metavar="FILE", help="a .bin or .vec file")
    group.add_argument("--tweets", type=Path, nargs="+", action="extend", metavar="FILE", help="to train fastText on")
    group.add_argument("--layer", type=int, help="ELMo's or BERT's layer (default: the last)")
    group.add_argument("--margin", type=_positive, help="User2Vec's margin (default: the paper's)")
    group.add_argument("--rate", type=_positive, help="User2Vec's learning rate (default: the paper's)")


def _recipe(p: ArgumentParser, default: str | None = "paper") -> None:
    p.add_argument("--recipe", default=default, help="paper, evidence or deep" + f" ({default})" * bool(default))
    p.add_argument("--features", type=_names, metavar="BLOCK,BLOCK", help="blocks to use instead of the recipe's")
    p.add_argument("--classifier", help="forest, svm or logistic, instead of the recipe's")
    p.add_argument("--scorers", type=Path, metavar="DIR", help="from `hsprofile scorers` (default: the shipped ones)")
    p.add_argument("--encoder", metavar="NAME|DIR", help="the deep recipe's encoder (default: the scorers')")
    _files(p, "--plant", "text,label files to plant in training feeds; only where label 1 means hate")
    _learning(p)


def _folds(p: ArgumentParser) -> None:
    p.add_argument("--repeats", type=_count, default=5, metavar="N", help="default: 5")
    p.add_argument("--folds", type=_count, default=10, metavar="N", help="default: 10")
    _jobs(p)


def _encoding(p: ArgumentParser) -> None:
    p.add_argument("--cache", type=Path, metavar="DIR", help="keep encodings here for later runs")
    _device(p)


def _device(p: ArgumentParser) -> None:
    p.add_argument("--device", help="where transformers run, such as cpu or cuda (default: a GPU if there is one)")


def _jobs(p: ArgumentParser) -> None:
    p.add_argument("--jobs", type=_count, metavar="N", help="processes (default: one for each usable CPU)")


def _files(p: ArgumentParser, flag: str, text: str, *, required: bool = False) -> None:
    p.add_argument(
        flag, type=Path, nargs="+", action="extend", default=[], metavar="FILE", required=required, help=text
    )


def _whole(text: str, least: int) -> int:
    if not (text.strip().isdecimal() and least <= int(text) < 1 << 31):
        raise ArgumentTypeError(f"expected a whole number from {least} up, not {text!r}")
    return int(text)


def _count(text: str) -> int:
    return _whole(text, 1)


def _seed(text: str) -> int:
    return _whole(text, 0)


def _counts(text: str) -> list[int]:
    return [_count(name) for name in _names(text)]


def _names(text: str) -> list[str]:
    if not (names := text.lower().replace(",", " ").split()):
        raise ArgumentTypeError("expected a list with commas between its items")
    return list(dict.fromkeys(names))


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number above 0, not {text!r}")
