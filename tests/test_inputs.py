"""Several files, folders, workbooks and standard input."""

import gzip
import io
import json
import shutil
import sys
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented_exports import lines, zipped
from test_pan import read

import invented
from hsprofile.errors import InputError
from hsprofile.io.options import Columns, Grouping
from hsprofile.io.sources import open_source
from hsprofile.io.tables.json_documents import record_lines

ONE, TWO = b"author,text\nbo,one\n\nana,two\n", lines([{"author": "ana", "text": "three"}])
SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(*sheets):
    def cell(value):
        is_text = isinstance(value, str)
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if is_text else f"<c><v>{value}</v></c>"

    def relations(kind, targets):
        links = (f'<Relationship Id="r{n}" Type="{RELATIONS}/{kind}" Target="{to}"/>' for n, to in enumerate(targets))
        return f"<Relationships>{''.join(links)}</Relationships>"

    names = "".join(f'<sheet name="s{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in range(len(sheets)))
    members = {
        "_rels/.rels": relations("officeDocument", ["xl/workbook.xml"]),
        "xl/workbook.xml": f'<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations("worksheet", [f"worksheets/s{n}.xml" for n in range(len(sheets))]),
    }
    for n, rows in enumerate(sheets):
        data = "".join(f'<row r="{r}">{"".join(map(cell, row))}</row>' for r, row in enumerate(rows, 1) if row)
        members[f"xl/worksheets/s{n}.xml"] = (
            f'<worksheet xmlns="{SPREADSHEET}"><sheetData>{data}</sheetData></worksheet>'
        )
    return zipped(members)


def in_order(authors):
    return sorted((post.file, post.row, author.id, post.text) for author in authors for post in author.posts)


def test_files_folders_and_zips_keep_the_inputs_order(tmp_path):
    members = {"a.csv": ONE, "b/c.jsonl.gz": gzip.compress(TWO), "README.txt": b"Hi", "scores.csv": b"author,p\na,1\n"}
    (tmp_path / "all.zip").write_bytes(zipped(members))
    shutil.unpack_archive(tmp_path / "all.zip", folder := tmp_path / "all")
    expected = [(0, 1, "bo", "one"), (0, 3, "ana", "two"), (1, 1, "ana", "three")]
    for paths in folder, tmp_path / "all.zip", [folder / "a.csv", folder / "b", folder / "a.csv"]:
        assert in_order(read(paths, lang="en")) == expected
    with open_source(folder) as source:
        assert f"did not read {folder}/scores.csv: no column is named text" in source.summary
    with pytest.raises(InputError, match=r"scores\.csv: no column is named text"):
        read([folder / "a.csv", folder / "scores.csv"])


@pytest.mark.parametrize(
    "content", [ONE, TWO, gzip.compress(TWO), workbook([["author", "text"], ["ana", "a"]])], ids=len
)
def test_standard_input_is_known_by_its_content(monkeypatch, cli, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert "| ana " in cli("score", "-", "--model", "evidence").out


def test_a_workbook_keeps_ids_lines_and_row_numbers(tmp_path):
    rows = [[], ["My posts"], ["Author", "Text"], [7, "one,\ntwo"], [], ["007", 2020], [1234567890123456789, "x"]]
    (tmp_path / "a.xlsx").write_bytes(workbook([["Notes"]], [], rows))
    text, rounded, number = read(tmp_path / "a.xlsx", lang="en")
    assert in_order([number, text]) == [(0, 1, "7", "one,\ntwo"), (0, 3, "007", "2020")]
    assert "rounded" in rounded.cause


def test_posts_need_no_author_when_each_is_wanted(tmp_path):
    texts = ["well, what a lovely morning", "", "qué buen día hace hoy", "Die Kinder spielen heute im Garten"] * 150
    (tmp_path / "a.csv").write_text("\n".join(["text", *texts]), "utf-8")
    authors = read(tmp_path / "a.csv", grouping=Grouping.POSTS)
    found = sorted((post.row, post.text, post.lang) for author in authors for post in (*author.posts, *author.foreign))
    langs = ["en", "", "es", "de"] * 150
    assert found == [(row, *pair) for row, pair in enumerate(zip(texts, langs, strict=True), 1) if pair[0]]
    assert {(author.id, post.lang) for author in authors for post in author.foreign} == {("", "de")}


def test_details_come_from_named_columns(tmp_path):
    (tmp_path / "a.csv").write_text("author,text,n,when,url\nana,RT @bo: hi,5,2024-01-31,https://example.org/5\n")
    [[post]] = (each.posts for each in read(tmp_path / "a.csv", columns=Columns(id="n", time="when", link="url")))
    assert (post.id, post.time.day, post.link, post.repost) == ("5", 31, "https://example.org/5", True)


def test_predictions_inside_a_corpus_are_not_its_authors(tmp_path, cli):
    invented.write_corpus(pan := tmp_path / "pan", n_authors=2)
    before = read(pan)
    assert cli("predict", "-i", pan, "-o", pan / "answers", "--model", "evidence").status == 0
    assert read(pan) == before


def test_a_corpus_has_reposts_but_no_times(tmp_path):
    (tmp_path / "a.xml").write_bytes(invented.author_xml(["RT #USER#: theirs", "mine"], lang="en"))
    assert in_order(read(tmp_path, reposts=False)) == [(0, 2, "a", "mine")]
    with pytest.raises(InputError, match="no period"):
        read(tmp_path, since="2020-01-01")


cells = st.text(st.sampled_from('ab ,;"\n<&ñ🌱'), max_size=8).map("x{}x".format)


@settings(max_examples=10)
@given(st.lists(cells, min_size=1, max_size=4))
def test_any_texts_read_back_from_a_workbook(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("workbook") / "a.xlsx"
    path.write_bytes(workbook([["author", "text"], *(["ana", text] for text in texts)]))
    assert read(path, lang="en")[0].texts == tuple(texts)


@given(st.lists(st.dictionaries(cells, st.lists(cells, max_size=2), max_size=2), max_size=4), st.integers(1, 9))
def test_an_array_gives_its_records_wherever_its_text_is_divided(records, size):
    text = json.dumps(records, indent=1)
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    assert list(map(json.loads, record_lines(pieces))) == records
