"""PAN's output: `OUT/<lang>/<id>.xml`. The official evaluator crashes on anything else in those folders."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from hsprofile.errors import InputError
from hsprofile.io.author import LANGUAGES, Source
from hsprofile.io.files import File
from hsprofile.io.pan_xml import parse_xml
from hsprofile.io.prediction_names import PredictionNames, id_fault
from hsprofile.locking import lock_inside

# At the top of OUT, where the evaluator ignores files, from the start of a run to its end.
UNFINISHED = "unfinished.txt"
EVALUATION = "evaluation.prototext"
_DRAFT = ".prediction.partial"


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
    """Refuses a folder with anything in it that a run on the source's authors would not renew."""

    def __init__(self, root: Path, source: Source) -> None:
        self.root = root
        self.n_written = 0
        self._names = PredictionNames(source.ids())
        self._folders: set[str] = set()
        present = {lang: set(os.listdir(root / lang)) for lang in LANGUAGES if (root / lang).is_dir()}
        coming = self._names_by_language(source) if any(present.values()) else {}
        self._earlier = {lang: names for lang, names in present.items() if lang in coming}
        self.other_languages = [root / lang for lang, names in present.items() if names and lang not in coming]
        for lang, names in self._earlier.items():
            _check_renewable(root / lang, names, coming[lang])

    def write(self, author: str, lang: str, label: str) -> None:
        """Write one prediction, whole or not at all."""
        if lang not in self._folders:
            (self.root / lang).mkdir(exist_ok=True)
            self._folders.add(lang)
        name, draft = self._names.of(author), self.root / _DRAFT
        draft.write_bytes(etree.tostring(etree.Element("author", id=author, lang=lang, type=label)) + b"\n")
        os.replace(draft, f"{self.root}/{lang}/{name}")
        self._earlier.get(lang, set()).discard(name)
        self.n_written += 1

    def withdraw_the_rest(self) -> None:
        """Remove an earlier run's predictions for the authors that this run could not read."""
        for lang, names in self._earlier.items():
            for name in names:
                (self.root / lang / name).unlink(missing_ok=True)

    def _names_by_language(self, source: Source) -> dict[str, list[str]]:
        names = defaultdict(list)
        for lang, author in source.keys():  # noqa: SIM118
            if not id_fault(author):
                names[lang].append(self._names.of(author))
        return dict(names)


@contextmanager
def writing_predictions(root: Path, source: Source) -> Iterator[PredictionFolder]:
    """The folder, for this run alone, and marked as unfinished unless the block ends well."""
    with lock_inside(root):
        folder = PredictionFolder(root, source)
        (root / UNFINISHED).write_text("This run has not finished. Run the same command again.\n")
        try:
            (root / EVALUATION).unlink(missing_ok=True)  # it was of the earlier predictions
            yield folder
        finally:
            (root / _DRAFT).unlink(missing_ok=True)
        folder.withdraw_the_rest()
        (root / EVALUATION).unlink(missing_ok=True)  # one made meanwhile was of only some of these
        (root / UNFINISHED).unlink()


def _check_renewable(folder: Path, present: set[str], coming: Iterable[str]) -> None:
    if strays := present.difference(coming):
        raise InputError(
            f"{folder} holds {len(strays)} files that are not predictions for this input, such as "
            f"{min(strays)}: move them away, or choose another output folder"
        )
    for name in sorted(present):
        try:
            read_prediction(folder / name)
        except InputError as error:
            raise InputError(f"{error}. It is left alone: choose another output folder") from error
