"""Every chart can be taken away, as an image that stands alone and as CSV."""

import csv
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from pages import press


def taken(page, chart, kind):
    page.wait_for_timeout(110)  # Chromium drops the eleventh download of a second
    with page.expect_download() as download:
        chart.get_by_label(f"Download this chart as {kind}").click()
    return download.value.path()


@pytest.mark.parametrize(
    ("address", "charts", "assumes"),
    [("", 1, "usual table"), ("bets/dragon-7/", 4, "8 decks"), ("table/", 2, "seed 1")],
)
def test_each_chart_has_an_image_and_its_data(visit, address, charts, assumes):
    page = visit(address)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    if address == "table/":
        press(page, "Simulate")
        page.get_by_label("Hands to play").select_option("100000")
        press(page.locator("#simulate"), "Start")
        expect(page.locator("#simulate")).to_contain_text("The run is over")
    expect(page.locator(".downloads:visible")).to_have_count(charts)
    assert page.locator("svg.chart:visible").count() == charts
    for chart in page.locator(".downloads:visible").all():
        image = taken(page, chart, "SVG").read_text(encoding="utf-8")
        words = " ".join(ElementTree.fromstring(image).itertext())
        assert (assumes in words, "var(--" in image) == (True, False)
        with Image.open(taken(page, chart, "PNG")) as picture:
            assert (picture.width, picture.getpixel((1, 1))[3]) == (1440, 255)
            assert len(picture.getcolors(10**6)) > 100
        headings, *rows = csv.reader(taken(page, chart, "CSV").read_text(encoding="utf-8-sig").splitlines())
        assert {len(row) for row in rows} == {len(headings)}
        assert len({float(row[1]) for row in rows}) > 1


def test_the_data_is_the_studys(visit, analysed):
    page, (_, study) = visit("bets/dragon-7/"), analysed("dragon-7")
    text = taken(page, page.locator("#dollars [data-chart]").first, "CSV").read_text(encoding="utf-8-sig")
    (row,) = (each for each in csv.reader(text.splitlines()) if each[0] == str(study.cards_behind_cut))
    assert float(row[2]) == pytest.approx(study.oracle.units_per_100.value, rel=1e-4)
