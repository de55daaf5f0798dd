"""Draw docs/report.png: the report on the invented authors of examples/posts.csv, given invented dates and links."""

import csv
import random
import subprocess
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import chromium, settle
from harness import HSPROFILE, ROOT
from selenium.webdriver import ActionChains

_SCREEN = {"width": 1360, "height": 900, "deviceScaleFactor": 1.5, "mobile": False}
_KEYS = "j1j", "nrh"  # decide on the first author, open the second, then show a post and decide on that


def write_dated(path: Path) -> None:
    rng, latest = random.Random(0), dict[str, datetime]()
    with (ROOT / "examples/posts.csv").open(encoding="utf-8") as source, path.open("w", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["author", "lang", "text", "time", "link"])
        for number, row in enumerate(csv.DictReader(source), 1):
            author, pause = row["author"], timedelta(minutes=round(rng.expovariate(1 / 8000)))
            latest[author] = latest.get(author, datetime(2024, 3, 1)) + pause
            writer.writerow([author, row["lang"], row["text"], latest[author], f"https://example.org/{number}"])


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as driver:
        posts, page = Path(folder, "posts.csv"), Path(folder, "report.html")
        write_dated(posts)
        subprocess.run([*HSPROFILE, "report", str(posts), "-o", str(page)], check=True)
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", _SCREEN)
        driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        driver.get(page.as_uri())
        for keys in _KEYS:
            settle(driver)
            ActionChains(driver).send_keys(keys).perform()
        settle(driver)
        driver.execute_script("scrollTo(0, 0)")
        driver.save_screenshot(str(ROOT / "docs/report.png"))


if __name__ == "__main__":
    main()
