"""PAN's truth files: `id:::label` a line."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, clean_label, language_code
from hsprofile.io.files import File


def read_truths(files: Sequence[File]) -> dict[str, dict[str, str]]:
    """Labels by language and id, from `<lang>/truth.txt` and `<lang>.txt`. Where no language is named, it is ""."""
    truths: dict[str, dict[str, str]] = defaultdict(dict)
    for file in files:
        name = PurePosixPath(file.name.lower())
        if name.suffix == ".txt" and (name.stem == "truth" or name.stem in LANGUAGES or _is_lone_truth(files)):
            lang = name.stem if name.stem in LANGUAGES else language_code(file.folder)
            _add(file, truths[lang if lang in LANGUAGES else ""])
    return dict(truths)


def _is_lone_truth(files: Sequence[File]) -> bool:
    """A truth file that is given by itself may have any name."""
    return (
        len(files) == 1 and files[0].size < limits.MAX_FEED_BYTES and b":::" in files[0].read().lstrip().split(b"\n")[0]
    )


def _add(file: File, labels: dict[str, str]) -> None:
    try:
        lines = file.read().decode("utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise InputError(f"{file} is not UTF-8: save it as UTF-8") from error
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        author, label, *_ = [*map(str.strip, line.split(":::")), ""]
        if not (author and label):
            raise InputError(f"{file}, line {number}: expected id:::label, found {line[:60]!r}")
        if labels.setdefault(author, clean_label(label)) != clean_label(label):
            raise InputError(f"{file}, line {number}: {author} already has the label {labels[author]}")
