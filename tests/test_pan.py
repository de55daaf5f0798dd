import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import invented
from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.options import Grouping, InputOptions
from hsprofile.io.sources import open_source, read_all
from hsprofile.records import Author, Skipped

XML = invented.author_xml(["one &amp; two\nlines", "", "¿tres?"], lang="en")


def read(path, *, labels=False, grouping=Grouping.AS_MARKED, **options):
    with open_source(path, InputOptions(**options), labels=labels, grouping=grouping) as source:
        return [author for shard in source.shards(1000) for author in shard.read()]


def read_one(folder, content):
    (folder / "en").mkdir(exist_ok=True)
    (folder / "en" / "a.b-007.xml").write_bytes(content)
    [author] = read(folder)
    return author


@pytest.mark.parametrize(
    "content",
    [
        XML,
        b"\xef\xbb\xbf" + XML,
        XML.replace(b"\n", b"\r\n"),
        XML.decode().encode("utf-16"),
        b'<?xml version="1.0" encoding="ISO-8859-1"?>' + XML.decode().encode("latin-1"),
        XML.replace(b' lang="en"', b' class="1" xmlns="urn:pan"'),
        "<author><document>one &amp;amp; <b>two</b><!-- c -->\nlines</document><document/><document>¿tres?</document></author>".encode(),  # noqa: E501
    ],
)
def test_forms_of_one_file(tmp_path, content):
    assert read_one(tmp_path, content) == Author("a.b-007", "en", ("one &amp; two\nlines", "", "¿tres?"))


def test_wrapper_folders_litter_zips_and_single_languages(corpus, tmp_path):
    expected = read(corpus, labels=True)
    assert [author.label for author in expected] == ["0", "1"] * 12
    inner = shutil.copytree(corpus, tmp_path / "all" / "wrapper")
    shutil.copytree(corpus, tmp_path / "all" / "__MACOSX")
    for name in "._personen0000.xml", ".DS_Store":
        (inner / "en" / name).write_bytes(b"\0\5")
    assert read(tmp_path / "all", labels=True) == expected
    shutil.make_archive(tmp_path / "corpus", "zip", tmp_path / "all")
    assert read(tmp_path / "corpus.zip", labels=True) == expected
    assert read(inner / "es", labels=True) == expected[12:]
    assert read((inner / "es").rename(tmp_path / "renamed"), labels=True) == expected[12:]


@pytest.mark.parametrize("name", ["en/truth.txt", "en.txt", "en/Truth.TXT"])
def test_truth_as_people_save_it(tmp_path, name):
    read_one(tmp_path, XML)
    (tmp_path / name).write_bytes(b"\xef\xbb\xbfa.b-007:::bot:::male \r\n\r\n")
    assert read(tmp_path, labels=True)[0].label == "bot"


@pytest.mark.parametrize(("truth", "message"), [("a,1", "line 1: expected id:::label"), ("a:::1\na:::0", "line 2")])
def test_bad_truth_matters_only_when_labels_do(tmp_path, truth, message):
    read_one(tmp_path, XML)
    (tmp_path / "en" / "truth.txt").write_text(truth)
    assert isinstance(read(tmp_path)[0], Author)
    with pytest.raises(InputError, match=message):
        read(tmp_path, labels=True)


LAUGHS = "".join(f'<!ENTITY e{i} "{f"&e{i - 1};" * 10}">' for i in range(1, 12))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (XML[:-20], "well-formed"),
        (b"<html><p>hello</p></html>", "not an <author>"),
        (b"<author><tweet>hello</tweet></author>", "not an <author>"),
        (b'<author id="a" lang="en" type="0"/>', "not an <author>"),
        (XML.replace(b'"en"', b'"fr"'), 'lang="fr"'),
        (f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><author><document>&e11;</document></author>'.encode(), "amplif"),
        (b"<author>" + b"<a>" * 300 + b"</a>" * 300 + b"</author>", "depth"),
        (invented.author_xml(["a" * (limits.MAX_POST_CHARACTERS + 1)]), "limit is 100,000"),
        (b"<author>" + b"<document/>" * (limits.MAX_POSTS + 1) + b"</author>", "100,001 posts"),
        (b" " * (limits.MAX_FEED_BYTES + 1), "32 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_with_its_cause(tmp_path, content, cause):
    skipped = read_one(tmp_path, content)
    assert cause in skipped.cause
    assert "a.b-007.xml" in skipped.where


def test_external_entities_are_not_read(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("swordfish")
    content = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]><author><document>&e;</document></author>'
    skipped = read_one(tmp_path, content.encode())
    assert isinstance(skipped, Skipped)
    assert "swordfish" not in str(skipped)


def test_an_id_found_twice_is_named(corpus, tmp_path):
    for copy in "one", "two":
        shutil.copytree(corpus, tmp_path / copy)
    with open_source(tmp_path) as source, pytest.raises(InputError, match="has the same id"):
        read_all(source)


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "ab":
            archive.writestr(f"en/{name}.xml", b" " * (20 << 20))
    with pytest.raises(InputError, match="200 times its size"):
        read(tmp_path / "bomb.zip")


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    read_one(folder, XML)
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("en/a.xml", XML)
        archive.writestr("en/truth.txt", "a:::1")
    return folder, {".xml": XML, ".zip": (folder / "a.zip").read_bytes()}


def test_a_zip_member_that_is_cut_short_is_named(samples, tmp_path):
    content = bytearray(samples[1][".zip"])
    content[29] = 2  # the first member's extra field now reaches past the end of the file
    (tmp_path / "a.zip").write_bytes(content)
    [skipped] = read(tmp_path / "a.zip")
    assert skipped.cause


@given(st.sampled_from([".xml", ".zip"]), st.data())
def test_fuzzed_files_are_read_or_refused_clearly(samples, suffix, data):
    folder, contents = samples
    (path := folder / f"fuzzed{suffix}").write_bytes(data.draw(invented.damaged(contents[suffix])))
    try:
        assert all(isinstance(author, Author) or author.cause for author in read(path, labels=True))
    except InputError as error:
        assert "fuzzed" in str(error)


def test_a_zip_with_backslashes(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(r"corpus\en\a.xml", XML)
        archive.writestr(r"corpus\en\truth.txt", "a:::1")
    assert [(author.id, author.label) for author in read(tmp_path / "a.zip", labels=True)] == [("a", "1")]


def test_the_default_language_does_not_cover_another_languages_folder(tmp_path):
    for folder in "fr", "posts":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.xml").write_bytes(invented.author_xml(["la mer"]))
    assert [author.lang for author in read(tmp_path, lang="en")] == ["en", "fr"]


def test_authors_in_the_truth_without_a_file_are_named(tmp_path):
    read_one(tmp_path, XML)
    (tmp_path / "en" / "truth.txt").write_text("a.b-007:::0\ngone:::1")
    with pytest.warns(UserWarning, match="such as gone"):
        read(tmp_path, labels=True)
