import bz2
import gzip
import json
import lzma
import zipfile

import duckdb
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from test_pan import read

import invented
from hsprofile import limits
from hsprofile.errors import InputError
from hsprofile.io.author import MIXED
from hsprofile.io.options import Columns
from hsprofile.io.unpack import zstd
from hsprofile.records import Author

CSV = 'author,lang,text,label\n007,en,"one, ""two""\nthree",1\nñu,es,¿sí?,0\n007,en,four,1\n'
AUTHORS = [Author("007", "en", ('one, "two"\nthree', "four"), "1"), Author("ñu", "es", ("¿sí?",), "0")]
RECORDS = [{"author": a.id, "lang": a.lang, "text": post, "label": int(a.label)} for a in AUTHORS for post in a.texts]
JSONL = "\n".join(map(json.dumps, RECORDS))
FORMS = {
    "clean.csv": CSV.encode(),
    "BOM [1] it's.CSV": CSV.encode("utf-8-sig"),
    "utf-16.csv": CSV.encode("utf-16"),
    "no suffix": CSV.encode(),
    "records.txt": JSONL.encode(),
    "crlf.csv": CSV.replace("\n", "\r\n").encode(),
    "mixed.csv": CSV.replace("\n", "\r\n", 1).encode(),
    "semicolons.csv": CSV.replace(",", ";").replace("one;", "one,").encode(),
    "tabs.tsv": CSV.replace(",", "\t").replace("one\t", "one,").encode(),
    "titled.csv": f'Export of "posts",,,\n\n{CSV}'.encode(),
    "long-title.csv": f'"Export\nof 3 posts\nin all",,,\n{CSV}'.encode(),
    "gaps.csv": (CSV.replace("\nñu", "\n\n   \n,,,\nñu") + ",,,\n").encode(),
    "typed.csv": CSV.replace("author,lang,text", "Author , LANGUAGE,Text")
    .replace("ñu,es", " n\u0303u ,ES-mx")
    .encode(),
    "floats.csv": CSV.replace("four,1", "four,1.0").encode(),
    "a.csv.gz": gzip.compress(CSV.encode()),
    "a.csv.bz2": bz2.compress(CSV.encode()),
    "a.jsonl.xz": lzma.compress(JSONL.encode()),
    "a.jsonl.zst": zstd.compress(JSONL.encode()),
    "bom.jsonl": JSONL.encode("utf-8-sig"),
    "array.json": json.dumps(RECORDS, indent=1).encode(),
}


def table(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read(folder / name, **options)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_authors(tmp_path, name):
    assert table(tmp_path, name, FORMS[name]) == AUTHORS


def test_parquet_and_zip(tmp_path):
    (tmp_path / "a.jsonl").write_text(JSONL)
    duckdb.execute(f"COPY (FROM '{tmp_path}/a.jsonl') TO '{tmp_path}/a.parquet'")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("export/posts.csv", CSV)
    assert read((tmp_path / "a.parquet").rename(tmp_path / "[a].parquet")) == read(tmp_path / "a.zip") == AUTHORS


def test_options_name_columns_and_the_language(tmp_path):
    authors = table(
        tmp_path, "a.csv", "User,full text\n1,hi\n", columns=Columns(author="user", text="Full Text"), lang="es"
    )
    assert authors == [Author("1", "es", ("hi",))]


def test_json_ids_keep_their_digits(tmp_path):
    lines = '{"author": 1234567890123456789, "text": "a"}\n{"author": "007", "text": "2020-01-01T00:00:00Z"}'
    authors = table(tmp_path, "a.jsonl", lines, lang="en")
    assert [(a.id, *a.texts) for a in authors] == [("007", "2020-01-01T00:00:00Z"), ("1234567890123456789", "a")]


def test_a_dump_without_quoting_keeps_its_quotation_marks(tmp_path):
    [author] = table(tmp_path, "a.tsv", 'author\ttext\na\t"so" she said\na\t"unclosed\na\tlast\n', lang="en")
    assert author.texts == ('"so" she said', '"unclosed', "last")


def test_typed_columns_are_not_garbled(tmp_path):
    def parquet(author, text):
        duckdb.execute(f"COPY (SELECT {author} AS author, {text} AS text) TO '{tmp_path}/a.parquet'")
        return read(tmp_path / "a.parquet", lang="es")

    assert parquet("7::DOUBLE", "encode('ñu')") == [Author("7", "es", ("ñu",))]
    assert "as floats" in parquet("1234567890123456789::DOUBLE", "'a'")[0].cause
    with pytest.raises(InputError, match="text holds lists"):
        parquet("7", "['a', 'b']")


def test_labels_that_disagree_are_no_label(tmp_path):
    assert table(tmp_path, "a.csv", CSV.replace("four,1", "four,0"))[0].label == MIXED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", "author,text,lang\n", "no rows"),
        ("a.csv", "user,text\n1,a\n", "no column is named author; found 'user', 'text'"),
        ("a.csv", "author,text,TEXT\n1,a,b\n", "two columns"),
        ("a.csv", "author,lang,text\n1,en,a\n1,en,stray, comma\n", "line 3"),
        ("a.csv", 'author,lang,text\n1,en,"unclosed\n2,en,b\n', "line 2"),
        ("a.tsv", 'author\ttext\na\t"Never\nb\thi\nc\tmy screen is 27"\n', "enclose text, and 3 if"),
        ("a.csv", CSV.encode("cp1252"), "not UTF-8 text.*--encoding"),
        ("a.csv", CSV.encode("utf-16-le"), "not UTF-8 text.*--encoding"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:-9], "cannot be read"),
        ("a.csv.gz", gzip.compress(b"a,en,b\n" * (5 << 20)), "200 times"),
        ("a.jsonl", JSONL.replace('"four"', '"four'), "line 2 is not valid JSON"),
        ("a.json", json.dumps(RECORDS, indent=1)[:-2], "cut short"),
        ("a.jsonl", JSONL + ",", "line 3 is not valid JSON"),
        ("a.json", "[]", "no column is named author or text"),
        ("a.jsonl", '{"author": {"id": 1}, "lang": "en", "text": "a"}', "author holds lists or objects"),
        ("a.parquet", CSV, "a.parquet"),
        ("a.xlsx", CSV, "not a readable Excel workbook"),
        ("a.docx", CSV, "not a table"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_tables_are_refused_with_the_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        table(tmp_path, name, content)


def test_one_bad_author_costs_the_others_nothing(tmp_path):
    rows = [("0", "en", "a" * (limits.MAX_POST_CHARACTERS + 1), ""), ("2", "en", "fine", "")]
    skipped, author = read(invented.write_csv(tmp_path / "a.csv", rows))
    assert author == Author("2", "en", ("fine",))
    assert "the limit is 100,000" in skipped.cause


texts = st.text(st.characters(codec="utf-8", exclude_characters="\r"), max_size=20)


@example([("1", "\n\t")], "\t")
@given(st.lists(st.tuples(st.sampled_from(["1", "01", "a b", "Nan"]), texts), min_size=1), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_reads_back(tmp_path_factory, rows, separator):
    path = invented.write_csv(tmp_path_factory.mktemp("csv") / "a.csv", rows, ("author", "text"), delimiter=separator)
    names = sorted({name for name, _ in rows})
    expected = [Author(a, "en", tuple(text for name, text in rows if name == a)) for a in names]
    try:
        assert read(path, lang="en") == expected
    except InputError as error:  # the same bytes can be a dump without quoting
        assert separator == "\t"
        assert any("\n" in text for _, text in rows)
        assert "enclose text" in str(error)


@given(st.sampled_from(["clean.csv", "tabs.tsv", "a.csv.gz", "a.jsonl.zst", "bom.jsonl"]), st.data())
def test_fuzzed_tables_are_read_or_refused_clearly(tmp_path_factory, name, data):
    try:
        authors = table(tmp_path_factory.mktemp("fuzz"), name, data.draw(invented.damaged(FORMS[name])))
        assert all(isinstance(author, Author) or author.cause for author in authors)
    except InputError as error:
        assert name in str(error)


@pytest.mark.parametrize("n_buffers", [1.5, 4])
def test_an_overlong_row_is_refused_not_dropped(tmp_path, n_buffers):
    (tmp_path / "a.csv").write_text(f"{CSV}8,en,{'x' * int(n_buffers * limits.MAX_ROW_BYTES)},0\n9,en,hi,0\n", "utf-8")
    with pytest.raises(InputError, match=r"8,?000,?000 bytes"):
        read(tmp_path / "a.csv")
