"""An open author's posts."""

import pages


def test_text_is_hidden_until_asked_for(reviewer, report):
    reviewer.open(report, author="en/1001")
    assert (len(reviewer.texts(".veil")), reviewer.texts(".text")) == (6, [])
    reviewer.press("w")
    assert len(reviewer.texts(".text")) == 16
    assert not any(word in reviewer.find("main").get_attribute("innerHTML") for word in ("gulls", "slugs", "how rude"))
    reviewer.click(".marked .veil")
    assert reviewer.texts(".marked .text") == [pages.JIBES[0]]
    reviewer.press("a")
    assert reviewer.texts(".veil") == []


def test_the_whole_feed_has_the_inputs_rows_with_repeats_folded(reviewer, report):
    reviewer.open(report, author="en/1001")
    reviewer.press("w")
    assert reviewer.texts(".row") == [f"row {row}" for row in range(1, 27) if row not in (6, 13, 14)]
    assert reviewer.texts(".copies") == ["posted 3 times"]
    reviewer.click(".copies")
    assert reviewer.texts(".copy .row") == ["row 13", "row 14"]
    assert "in another language (fr), not scored" in reviewer.texts(".about")[-1]


def test_a_post_has_its_kind_target_date_and_only_a_web_link(reviewer, report):
    reviewer.open(report, author="en/1001")
    assert "looks hateful (90%) hate against immigrants" in reviewer.text(".marked .about")
    assert "hate against women repost row 11 2024-03-21 12:00 UTC" in reviewer.text(".marked .about")
    links = reviewer.driver.find_elements("css selector", "#feed a")
    assert [link.get_attribute("href") for link in links] == ["https://example.org/7"]
    assert "Marked posts: 2024-03-18 to 2024-03-25" in reviewer.text(".timeline")


def test_markup_stays_text_and_a_long_post_is_whole_with_no_function_word_marked(reviewer, report):
    reviewer.open(report, author="en/<i>mallory</i>")
    reviewer.press("a")
    assert reviewer.texts(".text") == [pages.MARKUP.replace("&amp;", "&"), pages.LONG, pages.FORMULA]
    assert reviewer.texts(".post:nth-child(2) mark") == ["gulls"]
    assert (reviewer.texts("img, main b, main i"), reviewer.driver.title) == ([], "hsprofile report")
    assert reviewer.texts(".timeline") == []


def test_an_author_with_too_little_text_shows_their_posts(reviewer, report):
    reviewer.open(report, author="en/brief")
    reviewer.press("a")
    assert reviewer.texts(".text") == pages.JIBES[:3]
    assert "too little text" in reviewer.text("#grounds")


def test_a_long_feed_unfolds_in_steps(reviewer, tmp_path):
    reviewer.open(pages.write(tmp_path / "a.html", [pages.author("a", pages.chat(320))]), author="en/a")
    assert reviewer.text(".gap") == "Show 300 of 320 unmarked posts"
    reviewer.click(".gap button")
    reviewer.click(".gap button")
    assert reviewer.texts(".text") == pages.chat(320)
