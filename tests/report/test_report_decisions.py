"""Taking decisions, keeping them, and handing them on."""

import csv
import io

import pages
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selenium.webdriver import Keys

from hsprofile.authors.verdicts import Decision


def rows_of(path, *columns):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [tuple(row[name] for name in columns) for row in csv.DictReader(file)]


def decide_on_three(reviewer, report):
    reviewer.open(report)
    reviewer.press("j1c", "=1+1, señor", Keys.ESCAPE, "junxnnhm", "clear", Keys.ESCAPE, "j0")


def test_decisions_outlast_the_page_and_belong_to_its_input_and_model(reviewer, report, tmp_path):
    decide_on_three(reviewer, report)
    reviewer.open(pages.write_everyone(tmp_path / "again.html", decision=Decision(threshold=0.9)), author="en/1001")
    assert reviewer.text("#progress") == "Decided: 3 authors and 2 posts"
    assert reviewer.find("#author textarea").get_attribute("value") == "=1+1, señor"
    reviewer.choose("decision", "unsure")
    assert reviewer.names() == ["<i>mallory</i>"]
    other_model = pages.write_everyone(tmp_path / "model.html", model=pages.stand_in("second"))
    for other in other_model, pages.write(tmp_path / "input.html", pages.everyone()[:3]):
        reviewer.open(other)
        assert reviewer.text("#progress") == "Decided: 0 authors and 0 posts"


def test_working_through_the_undecided_and_taking_a_decision_back(reviewer, report):
    reviewer.open(report, decision="undecided")
    reviewer.press("j1j00")
    assert reviewer.names()[0] == reviewer.text("#author h2 bdi") == "<i>mallory</i>"


def test_exports_are_guarded_and_import_again_to_the_same_decisions(reviewer, report):
    decide_on_three(reviewer, report)
    authors, posts = reviewer.export("author"), reviewer.export("post")
    assert rows_of(authors, "author", "lang", "label", "decision", "note") == [
        ("1001", "en", "1", "spreader", "'=1+1, señor"),
        ("<i>mallory</i>", "en", "", "unsure", ""),
        ("'@twice", "en", "0", "not a spreader", ""),
    ]
    assert rows_of(posts, "row", "text", "label", "note") == [
        ("1", pages.MARKUP.replace("&amp;", "&"), "0", ""),
        ("3", f"'{pages.FORMULA}", "1", "clear"),
    ]
    stored = "return {...localStorage}"
    before = reviewer.driver.execute_script(stored)
    reviewer.forget()
    assert reviewer.import_file(authors) == "author-decisions.csv: imported 3 decisions."
    assert reviewer.import_file(posts) == "post-decisions.csv: imported 2 decisions."
    assert reviewer.driver.execute_script(stored) == before


def test_any_text_survives_the_csv_and_none_starts_a_formula(reviewer, report):
    reviewer.open(report)

    @settings(max_examples=25)
    @given(st.lists(st.text("=+-@'\",;\t\r\n añ"), min_size=1))
    def check(notes):
        script = """const csv = toCsv(["author", "note"], arguments[0].map((note) => ({author: "a", note}))).slice(1);
            return [csv, fromCsv(csv, ["note"]).map((record) => record.note)]"""
        written, read = reviewer.driver.execute_script(script, notes)
        assert read == notes
        cells = [note for _, note in csv.reader(io.StringIO(written, newline=""))]
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)

    check()


@pytest.mark.parametrize(
    ("content", "encoding", "said", "n_decided"),
    [
        ("Our review\n\n Author ;LABEL\r\n1001;1,0\r\n;\r\nonce;0", "utf-8-sig", "imported 2 decisions.", 2),
        ("author\tlabel\n1001\tTRUE\n1.0E+3\t1\n", "utf-16", "1 row matched nothing here, the first by 1.0E+3", 1),
        (
            "author,label\n1001,1\nonce,maybe\n",
            "utf-8",
            "nothing was imported, because the label of once is “maybe”",
            0,
        ),
        ("author,label\nonce,1\nonce,0\n", "utf-8", "two rows disagree about once", 0),
        ('author,label,note\nonce,1,"open\n1001,1,"b"\n', "utf-8", "quotation mark", 0),
        ("author,label,note\n1001,1,señor\n", "cp1252", "not UTF-8", 0),
        ("name,score\na,1\n", "utf-8", "no header with the columns author and label", 0),
    ],
)
def test_importing_files_as_people_save_them(reviewer, report, tmp_path, content, encoding, said, n_decided):
    (tmp_path / "a.csv").write_bytes(content.encode(encoding))
    reviewer.open(report)
    assert said in reviewer.import_file(tmp_path / "a.csv")
    assert reviewer.text("#progress").startswith(f"Decided: {n_decided} author")


def test_importing_asks_before_it_replaces_or_takes_another_reports_decisions(reviewer, report, tmp_path):
    (tmp_path / "a.csv").write_text("author,label,report\n1001,0,r0\n")
    reviewer.open(report)
    reviewer.press("j1")
    asked = reviewer.import_file(tmp_path / "a.csv", agree=False)
    assert "another input or model. It would replace 1 decision here." in asked
    assert reviewer.text("#authors .decided") == "Decided: spreader"
    reviewer.import_file(tmp_path / "a.csv", agree=True)
    assert reviewer.text("#authors .decided") == "Decided: not a spreader"


def test_a_browser_that_cannot_store_decisions_says_so_and_still_exports_them(reviewer, report):
    reviewer.open(report)
    reviewer.driver.execute_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    reviewer.press("j1j")
    assert "not storing decisions" in reviewer.text("header")
    assert rows_of(reviewer.export("author"), "author", "label") == [("1001", "1")]
