"""check_page.py SITE FOLDER: works the web example in Chromium, with screenshots in FOLDER."""

import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

site, folder = (Path(name).resolve() for name in sys.argv[1:])
gun = (Path(__file__).parents[2] / "patterns" / "gosper-gun.rle").read_text()
LIT_PIXELS = """() => document.querySelector('canvas').getContext('2d')
    .getImageData(0, 0, 1024, 512).data.filter((value, i) => i % 4 == 0 && value > 0).length"""
expect.set_options(timeout=60_000)

with sync_playwright() as playwright:
    # The page is a file, so no name needs to be looked up.
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--host-resolver-rules=MAP * ~NOTFOUND"]
    )
    page = browser.new_page(viewport={"width": 1100, "height": 760})
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((site / "index.html").as_uri())
    status = page.locator("#status")

    for kernel in ("portable", "simd128"):
        page.select_option("#kernel", kernel)
        running = rf"Generation [\d,]{{3,}} .* (?!0\.0)[\d.]+ billion .* with {kernel}"
        expect(status).to_have_text(re.compile(running))
    assert page.evaluate(LIT_PIXELS) > 50_000
    page.screenshot(path=folder / "soup.png")

    page.click("#pause")
    page.fill("textarea", gun)
    expect(status).to_contain_text("Generation 0 · 36 cells")
    assert page.evaluate(LIT_PIXELS) == 36 * 16 * 16
    page.click("#pause")
    expect(status).to_have_text(re.compile(r"Generation \d{3} "))
    page.screenshot(path=folder / "gun.png")

    page.fill("textarea", "x = 1, y = 1, rule = <b>\no!")
    expect(page.locator("#error")).to_contain_text("<b>")
    expect(status).to_contain_text("generations a second")
    assert not errors, errors
