"""The draw calculator, as a reader uses it."""

from playwright.sync_api import expect

from pages import press, shown, violations


def test_both_published_examples(visit):
    page = visit("calculator/")
    for example, exactly, at_least in [
        ("Custom deck", "13.33% (2/15)", "40.00% (6/15 = 2/5)"),
        ("Blackjack", "8.08% (8/99)", "60.61% (60/99 = 20/33)"),
    ]:
        press(page, example)
        expect(shown(page, "chance")).to_have_text(exactly)
        page.get_by_label("The next card should be").select_option("at-least")
        expect(shown(page, "chance")).to_have_text(at_least)
    expect(shown(page, "question")).to_contain_text("52/99 that go over 21")


def test_a_copied_link_holds_the_inputs(visit, base):
    page = visit("calculator/", permissions=["clipboard-read", "clipboard-write"])
    press(page, "Flush draw")
    page.get_by_label("K", exact=True).check()
    assert violations(page) == []
    press(page, "Copy results")
    expect(shown(page, "copied")).to_have_text("Copied.")
    *lines, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert "Favourable cards: 12" in lines
    again = visit(link.removeprefix(base))
    expect(shown(again, "chance")).to_have_text("25.53% (12/47)")
    press(again, "Reset")
    expect(again).to_have_url(f"{base}calculator/")


def test_a_fault_is_shown_at_its_field_as_text(visit):
    page = visit("calculator/")
    page.get_by_label("already played").fill("7, <b>x")
    press(page, "Calculate")
    expect(page.locator("#known-fault")).to_contain_text("“<b>x” is not a card")
    expect(page.get_by_label("already played")).to_be_focused()
    expect(page.locator(".results")).to_be_hidden()
