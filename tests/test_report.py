"""The report in headless Chromium."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import invented
from hsprofile.cli import main

MARKUP = "</script><img src=x onerror=document.title='run'><b>ocean</b> <!-- tide harbour anchor waves"


@pytest.fixture(scope="module")
def report(tmp_path_factory, tiny_model):
    folder = tmp_path_factory.mktemp("report")
    rows = invented.write_corpus(folder / "pan", n_authors=30, seed=2)
    rows += [("<i>mallory</i>", "en", MARKUP, "0")] * 6 + [("quiet", "en", "hi", ""), ("french", "fr", "la mer", "")]
    source = invented.write_csv(folder / "posts.csv", rows)
    assert main(["report", str(source), "-o", str(folder / "report.html"), "--model", str(tiny_model)]) == 1
    return folder / "report.html"


@pytest.fixture(scope="module")
def browser():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", *(["no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.fixture
def page(browser, report):
    browser.get(report.as_uri())
    yield browser
    assert browser.get_log("browser") == []


def find(page, selector):
    return page.find_elements("css selector", selector)


def wait_for(page, selector):
    return WebDriverWait(page, 20, 0.05).until(lambda _: find(page, selector))


def names(page):
    return [element.text for element in find(page, "#authors .name")]


def test_authors_are_ranked_paged_and_filtered(page):
    assert "not a finding about a person" in find(page, "header")[0].text
    shown = [float(bar.get_attribute("value")) for bar in find(page, "#authors progress")]
    assert (len(shown), shown) == (50, sorted(shown, reverse=True))
    find(page, "#next")[0].click()
    assert names(page)[-2:] == ["quiet", "french"]
    find(page, "#lang")[0].send_keys("es")
    find(page, "#verdict")[0].send_keys("flagged")
    assert sorted(names(page)) == [f"persones{n:04}" for n in range(1, 30, 2)]


def test_by_keyboard_posts_are_hidden_until_asked_for_and_markup_stays_text(page):
    ActionChains(page).send_keys(Keys.TAB * 2, "MALLORY", Keys.TAB * 4, Keys.ENTER).perform()
    assert names(page) == ["<i>mallory</i>"]
    assert "after 5 posts" in wait_for(page, "#authors svg")[0].get_attribute("aria-label")
    assert "harbour" not in find(page, "body")[0].text
    ActionChains(page).send_keys(Keys.TAB, Keys.ENTER).perform()
    assert find(page, ".posts [lang]")[0].text == MARKUP
    assert "harbour" in [mark.text for mark in find(page, "mark")]
    assert (find(page, "img, main b, main i"), page.title) == ([], "hsprofile report")


def test_labels_add_the_confusion_matrix_calibration_and_mistakes(page):
    find(page, "#checks summary")[0].click()
    assert [row.text for row in find(page, "#confusion tr")][1:] == ["0 30 1", "1 0 30"]
    assert len(find(page, "#calibration tr")) == 6
    assert [name.text for name in find(page, "#mistakes .name")] == ["<i>mallory</i>"]


def test_a_narrow_screen_needs_no_sideways_scrolling(page):
    metrics = {"width": 340, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    for selector in "#reveal", "#checks summary", "#mistakes summary":
        find(page, selector)[0].click()
    wait_for(page, ".posts")
    assert page.execute_script("return document.documentElement.scrollWidth") <= 340
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_labels_that_the_model_lacks_are_not_counted_as_mistakes(cli, tiny_model, tmp_path):
    rows = [(*row[:3], row[3] == "1") for row in invented.write_corpus(tmp_path / "pan")]
    with pytest.warns(UserWarning, match="the model has 0, 1, and they have False, True"):
        cli("report", invented.write_csv(tmp_path / "a.csv", rows), "-o", tmp_path / "a.html", "--model", tiny_model)
    assert '"checks":null' in (tmp_path / "a.html").read_text(encoding="utf-8")
