"""Someone at the page, in headless Chromium."""

from urllib.parse import urlencode

from browser import settle
from selenium.webdriver import ActionChains
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait


class Reviewer:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder
        driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})

    def open(self, path, **view):
        self.driver.get("about:blank")
        self.driver.get(f"{path.as_uri()}#{urlencode(view)}")
        self.settle()

    def settle(self):
        settle(self.driver)

    def wait(self, condition):
        return WebDriverWait(self.driver, 30, 0.03).until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        """Of the elements that can be seen."""
        script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return self.driver.execute_script(f"{script}.map(e => e.innerText)", selector)

    def text(self, selector):
        return " ".join(" ".join(self.texts(selector)).split())

    def names(self):
        return self.texts("#authors .name")

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()
        self.settle()

    def choose(self, menu, value):
        Select(self.find(f"#{menu}")).select_by_value(value)
        self.settle()

    def enter(self, field, value):
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.driver.execute_script(script, self.find(field), value)
        self.settle()

    def search(self, query):
        self.enter("#search", query)
        return self.names()

    def export(self, noun):
        self.click(f"#export-{noun}s")
        path = self.folder / f"{noun}-decisions.csv"
        self.wait(lambda: path.exists() and path.stat().st_size)
        return path

    def import_file(self, path, *, agree=None):
        """Returns what the page asked, if `agree` is given, and then what it said."""
        self.driver.execute_script("tell(); window.asked = ''; confirm = (text) => (asked = text, arguments[0])", agree)
        self.find("#import-file").send_keys(str(path))
        outcome = self.wait(lambda: self.text("#message"))
        return f"{self.driver.execute_script('return asked')} {outcome}".strip()

    def forget(self):
        self.driver.execute_script("localStorage.clear()")
        self.driver.refresh()
        self.settle()

    def emulate(self, command, **settings):
        self.driver.execute_cdp_cmd(f"Emulation.{command}", settings)
