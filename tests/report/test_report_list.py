"""The summary, the cut, the filters and the search."""

import pages
import pytest
from selenium.webdriver import Keys

from hsprofile.authors.verdicts import Decision
from hsprofile.report import binder

FLAGGED = ["ranter", "<i>mallory</i>", "@twice"]


def test_the_page_says_plainly_who_is_flagged_and_how_often_that_is_wrong(reviewer, report):
    reviewer.open(report, cut=0.2)
    assert reviewer.text("#headline") == "3 of 69 authors flagged, at a cut of 20%; no verdict on 2"
    assert reviewer.texts("#authors .flagged .name") == FLAGGED
    assert reviewer.texts(".facts")[0] == "6 of 24 posts look hateful, 4 of them against immigrants · en"
    wrong = sum(1 - row["probability"] for row in pages.unpack(report)["authors"][:3])
    assert f"wrong {wrong / 3:.0%} of the time" in reviewer.text("#wrong-flags")
    assert "By your labels, 1 of 3 is wrong." in reviewer.text("#wrong-flags")
    assert "not a finding about a person" in reviewer.text("header")
    assert not any(jargon in reviewer.text("body") for jargon in ("label 1", "log-odds"))
    colours = [
        reviewer.find(f"#authors {row} a").value_of_css_property("background-color") for row in ("", "li:last-child")
    ]
    assert colours[0] != colours[1]


def test_the_cut_moves_the_counts_but_never_flags_one_hateful_post_or_too_little_text(reviewer, report):
    reviewer.open(report, author="en/once")
    reviewer.find("#cut").send_keys(Keys.HOME)
    assert reviewer.text("#headline").startswith("3 of 69 authors flagged, at a cut of 1%;")
    assert "fewer than 2 distinct hateful posts" in reviewer.text("#grounds")
    reviewer.find("#cut").send_keys(Keys.END)
    expected = sum(row["probability"] >= 0.99 for row in pages.unpack(report)["authors"][:3])
    assert 0 < expected < 3
    assert len(reviewer.texts("#authors .flagged")) == expected
    reviewer.click("#cut-reset")
    assert "at a cut of 50%" in reviewer.text("#headline")


def test_a_percentage_never_crosses_the_cut_by_rounding(reviewer, report):
    reviewer.open(report)
    script = (
        "return [[.497, .5], [.503, .5], [.4999999, .5], [.504, .503], [.004, .005], [1, .5]].map(x => percent(...x))"
    )
    assert reviewer.driver.execute_script(script) == ["49.7%", "50%", "<50%", "50.4%", "0.4%", ">99%"]


def test_a_given_prevalence_is_stated_with_the_warning_about_false_alarms(reviewer, tmp_path):
    reviewer.open(pages.write(tmp_path / "a.html", [pages.ranter()], decision=Decision(prevalence=0.02, threshold=0.7)))
    assert "assume that 2% of" in reviewer.text("#assumption")
    assert "false alarms" in reviewer.text("#assumption")
    assert "at a cut of 70%" in reviewer.text("#headline")


def test_filters_and_both_kinds_of_mistake(reviewer, report):
    reviewer.open(report, cut=0.2)
    for menu, value, expected in [
        ("target", "women", FLAGGED[:2]),
        ("verdict", "no verdict", ["brief", "stray"]),
        ("mistake", "miss", ["once"]),
        ("mistake", "false alarm", ["<i>mallory</i>"]),
        ("lang", "es", ["pirata", "viajera"]),
    ]:
        reviewer.choose(menu, value)
        assert reviewer.names() == expected
        reviewer.choose(menu, "")
    assert "only if your labels mean repeated hate, and the model was not trained" in reviewer.text("#checks-title")
    reviewer.click("#checks-title")
    assert reviewer.text("#confusion") == "your label flagged not flagged not a spreader 1 62 spreader 2 1"
    assert reviewer.texts(".mistakes a") == ["<i>mallory</i>", "once"]


def test_search_finds_whole_words_in_whole_feeds(reviewer, report):
    reviewer.open(report)
    for query, expected in {
        "INMIGRANTES": ["pirata"],
        "rat": ["viajera"],
        "inmigra": [],
        "inmigra*": ["pirata"],
        "año": ["<i>mallory</i>", "pirata"],
        "ano": ["viajera"],
        "camion": ["pirata"],
        "don't  mind": ["viajera"],
        "r&b": ["<i>mallory</i>"],
        "@rant": ["ranter"],
        "([": [],
    }.items():
        assert reviewer.search(query) == expected, query


def test_matches_are_marked_and_an_empty_or_filtered_result_is_explained(reviewer, report):
    reviewer.open(report, author="es/pirata", search="camion")
    assert reviewer.texts(".text mark") == ["camión"]
    reviewer.choose("lang", "en")
    assert reviewer.names() == []
    assert "1 author hidden by the filters (language: en)" in reviewer.text("#explanation")
    reviewer.click("#clear-filters")
    assert reviewer.names() == ["pirata"]
    reviewer.search("zebra")
    assert "No name or post has “zebra”" in reviewer.text("#explanation")


@pytest.mark.parametrize(("name", "said"), [("en/@twice", "Only this author's hateful"), ("es/pirata", "left out")])
def test_a_large_input_says_exactly_what_is_left_out(reviewer, tmp_path, monkeypatch, name, said):
    monkeypatch.setattr(binder, "WHOLE_FEEDS_BYTES", 9000)
    reviewer.open(pages.write_everyone(tmp_path / "a.html"), author=name, search="gulls")
    assert "feeds of 2 authors" in reviewer.text("#left-out")
    assert "hateful posts of 4 more, and no posts of the other 62" in reviewer.text("#left-out")
    assert "66 authors are not all here to search" in reviewer.text("#explanation")
    assert "@twice" in reviewer.names()
    assert said in reviewer.text("#author")
