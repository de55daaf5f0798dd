import tomllib
from pathlib import Path

import pytest

from hsprofile.errors import InputError, ModelError
from hsprofile.storage import folder, migrations, parts
from hsprofile.storage.folder import Folder
from hsprofile.storage.kinds import KINDS, saved_fields
from hsprofile.storage.migrations import Added, Removed

FIRST_FIELDS = tomllib.loads((Path(__file__).parent / "fixtures" / "first-fields.toml").read_text())


@pytest.mark.parametrize("kind", sorted({*KINDS, *FIRST_FIELDS}))
def test_every_change_to_a_saved_class_has_its_migration(kind):
    assert kind in KINDS, f"saved models may hold a {kind}, so it must stay in storage/kinds.py"
    now = saved_fields(kind)
    assert kind in FIRST_FIELDS, f'add this line to tests/fixtures/first-fields.toml: {kind} = "{" ".join(now)}"'
    migrated = set(FIRST_FIELDS[kind].split())
    for step in migrations.MIGRATIONS:
        if step.kind == kind:
            migrated = migrated | {step.field} if isinstance(step, Added) else migrated - {step.field}
    missing = [f'Added("{kind}", "{name}", OLD_VALUE)' for name in now if name not in migrated]
    missing += [f'Removed("{kind}", "{name}")' for name in migrated if name not in now]
    assert not missing, f"add to MIGRATIONS in storage/migrations.py: {', '.join(missing)}"


def test_every_migration_names_a_kind():
    assert {step.kind for step in migrations.MIGRATIONS} <= set(KINDS)


def load_tree(path, tree):
    files = {"en.safetensors": b"\2\0\0\0\0\0\0\0{}", "en.terms.json": b"{}"}
    folder.write(path, "part", header={"languages": {"en": tree}}, files=files, card="")
    return parts.load(path, "part")[1]["en"]


def test_only_parts_that_lack_a_field_are_given_it(tmp_path, monkeypatch):
    rename = [Added("vocabulary", "terms", lambda old: old["words"].split()), Removed("vocabulary", "words")]
    monkeypatch.setattr(migrations, "MIGRATIONS", rename)
    assert vars(load_tree(tmp_path / "old", {"$kind": "vocabulary", "words": "a b"})) == {"terms": ["a", "b"]}
    assert vars(load_tree(tmp_path / "new", {"$kind": "vocabulary", "terms": ["c"]})) == {"terms": ["c"]}


@pytest.mark.parametrize("tree", [{"$kind": "novelty"}, {"$kind": "vocabulary", "terms": [], "novelty": 1}])
def test_what_a_later_release_added_is_not_ignored(tmp_path, tree):
    with pytest.raises(ModelError, match="novelty, from a later release"):
        load_tree(tmp_path / "later", tree)


def test_files_are_checked_one_at_a_time(tmp_path):
    path = tmp_path / "saved"
    folder.write(path, "letters", header={"n": 2}, files={"a": b"A", "b": b"B"}, card="Two letters.")
    (path / "b").write_bytes(b"C")
    saved = Folder.open(path, "letters")
    assert (folder.contents(path), folder.contents(tmp_path)) == ("letters", None)
    assert (saved.manifest["n"], saved.read("a")) == (2, b"A")
    with pytest.raises(ModelError, match="b does not match"):
        saved.read("b")
    with pytest.raises(InputError, match="left alone"):
        folder.write(path, "digits", header={}, files={}, card="")
