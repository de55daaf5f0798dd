"""PAN's output: `OUT/<lang>/<id>.xml`. The official evaluator crashes on anything else in those folders."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from lxml import etree

from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES
from hsprofile.io.files import File
from hsprofile.io.pan import parse_xml

# At the top of OUT, where the evaluator ignores files, from the start of a run to its end.
UNFINISHED = "unfinished.txt"
_DRAFT = ".prediction.partial"
_UNSAFE = re.compile(r"^\.|[/\\\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def id_fault(author: str) -> str | None:
    """Why this id cannot be a file's name, if it cannot."""
    if not author or _UNSAFE.search(author) or len(author.encode()) > limits.MAX_ID_BYTES:
        return (
            f"its id cannot name a file: it must be 1 to {limits.MAX_ID_BYTES} bytes, with no slash, control character "
            "or leading dot. `hsprofile score` takes any id"
        )
    return None


def read_prediction(path: Path) -> tuple[str, str]:
    """The id and the label."""
    try:
        root = parse_xml(File(str(path.parent), path.name, path.lstat().st_size).read())
        if root.get("id") is None or root.get("type") is None or len(root):
            raise InputError('it is not <author id="…" type="…"/>')
    except InputError as error:
        raise InputError(f"{path} is not a prediction: {error}") from error
    return str(root.get("id")), str(root.get("type"))


class PredictionFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._draft = root / f"{_DRAFT}-{os.getpid()}"
        self._folders: set[str] = set()

    def start(self, keys: Iterable[tuple[str, str]]) -> list[Path]:
        """Refuse a folder with anything in it that this run would not renew. Returns other languages' folders."""
        folders = {lang: self.root / lang for lang in LANGUAGES if (self.root / lang).is_dir()}
        present = {lang: set(os.listdir(folder)) for lang, folder in folders.items()}
        languages = set()
        for lang, author in keys:
            languages.add(lang)
            if (name := f"{author}.xml") in present.get(lang, ()):
                self._check_is_prediction(folders[lang] / name)
                present[lang].remove(name)
        for lang, names in present.items():
            if names and lang in languages:
                raise InputError(
                    f"{folders[lang]} holds {len(names)} files that are not predictions for this input, such as "
                    f"{min(names)}: move them away, or choose another output folder"
                )
        self.root.mkdir(parents=True, exist_ok=True)
        for draft in self.root.glob(f"{_DRAFT}-*"):
            draft.unlink()
        (self.root / UNFINISHED).write_text("This run has not finished. Run the same command again.\n")
        return [folders[lang] for lang, names in present.items() if names]

    def write(self, author: str, lang: str, label: str) -> None:
        if lang not in self._folders:
            (self.root / lang).mkdir(exist_ok=True)
            self._folders.add(lang)
        try:
            self._draft.write_bytes(etree.tostring(etree.Element("author", id=author, lang=lang, type=label)) + b"\n")
            os.replace(self._draft, f"{self.root}/{lang}/{author}.xml")
        except BaseException:
            self._draft.unlink(missing_ok=True)
            raise

    def withdraw(self, author: str, lang: str) -> None:
        """Remove an earlier run's prediction for an author that this run could not read."""
        if lang in LANGUAGES and not id_fault(author):
            (self.root / lang / f"{author}.xml").unlink(missing_ok=True)

    def finish(self) -> None:
        (self.root / UNFINISHED).unlink(missing_ok=True)

    @staticmethod
    def _check_is_prediction(path: Path) -> None:
        try:
            read_prediction(path)
        except InputError as error:
            raise InputError(f"{error}. It is left alone: choose another output folder") from error
