import pages
import pytest
from browser import chromium, is_installed
from reviewer import Reviewer


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    return pages.write_everyone(tmp_path_factory.mktemp("report") / "report.html")


@pytest.fixture(scope="session")
def browser():
    if not is_installed():
        pytest.skip("chromium and chromedriver are not on PATH")
    with chromium() as driver:
        yield driver


@pytest.fixture
def reviewer(browser, tmp_path):
    reviewer = Reviewer(browser, tmp_path)
    yield reviewer
    browser.execute_script("if (location.protocol === 'file:') localStorage.clear()")
    reviewer.emulate("clearDeviceMetricsOverride")
    reviewer.emulate("setEmulatedMedia", media="", features=[])
    assert browser.get_log("browser") == []
