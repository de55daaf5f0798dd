"""The reviewer's place, and the page on a phone, in the dark and on paper."""

from selenium.webdriver import Keys


def test_back_keeps_the_menus_and_the_list_in_step(reviewer, report):
    reviewer.open(report)
    reviewer.choose("lang", "es")
    reviewer.driver.get("about:blank")
    reviewer.driver.back()
    reviewer.settle()
    assert (reviewer.find("#lang").get_attribute("value"), reviewer.names()) == ("es", ["pirata", "viajera"])
    reviewer.click("#authors li:first-child a")
    reviewer.click("#authors li:last-child a")
    reviewer.driver.back()
    reviewer.wait(lambda: reviewer.text("#author h2").startswith("pirata"))


def test_reloading_and_typing_keep_the_place_and_an_author_can_be_linked_to(reviewer, report):
    reviewer.open(report, author="en/gardener59")
    assert (reviewer.text("#page"), reviewer.text("[aria-current] .name")) == ("Page 2 of 2", "gardener59")
    reviewer.press("wnn/q")
    assert (reviewer.names(), reviewer.text(".current .row")) == ([], "row 2")
    reviewer.press(Keys.BACKSPACE)
    reviewer.driver.refresh()
    reviewer.settle()
    assert (reviewer.text("#page"), reviewer.text(".current .row")) == ("Page 2 of 2", "row 2")
    reviewer.open(report, author="en/nobody", cut="x", page="-3")
    assert "no author en/nobody" in reviewer.text("#author")


def test_the_list_is_reached_by_tab_and_the_keys_are_listed(reviewer, report):
    reviewer.open(report)
    reviewer.press("/", Keys.TAB * 6, Keys.ENTER)
    assert reviewer.text("#author h2").startswith("ranter")
    reviewer.press("?")
    assert "next author" in reviewer.text("#keys")


def test_nothing_breaks_the_layout_on_a_phone(reviewer, report):
    reviewer.emulate("setDeviceMetricsOverride", width=320, height=700, deviceScaleFactor=1, mobile=False)
    width = "return document.documentElement.scrollWidth"
    reviewer.open(report, page=2)
    reviewer.click("#checks-title")
    assert "stray" in reviewer.names()
    assert reviewer.driver.execute_script(width) <= 320
    reviewer.open(report, author=f"en/{'x' * 3000}")
    reviewer.press("wa")
    assert reviewer.driver.execute_script(width) <= 320
    assert reviewer.find("#author h2").size["height"] < 300
    assert reviewer.texts(".text")[:2] == ["Z\u0301\u0316\u0301 gulls", "left right"]
    assert reviewer.names() == []
    reviewer.click("#close")
    assert len(reviewer.names()) > 1


def test_dark_mode_is_dark(reviewer, report):
    reviewer.emulate("setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": "dark"}])
    reviewer.open(report)
    assert reviewer.find("body").value_of_css_property("background-color") == "rgba(20, 24, 31, 1)"


def test_printing_gives_every_author_with_decisions_and_without_controls(reviewer, report):
    reviewer.open(report)
    reviewer.press("j1c", "seen it")
    reviewer.driver.execute_script("addEventListener('beforeprint', () => printed = $('authors').children.length)")
    reviewer.driver.print_page()
    assert (reviewer.driver.execute_script("return printed"), len(reviewer.names())) == (69, 50)
    reviewer.emulate("setEmulatedMedia", media="print")
    reviewer.driver.execute_script("dispatchEvent(new Event('beforeprint'))")
    assert "Decided: spreader Note: seen it" in reviewer.text("#authors")
    assert reviewer.texts("button:not(.veil, .copies), input, select, textarea") == []
