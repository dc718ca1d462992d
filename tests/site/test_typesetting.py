from betverdict.site.typesetting import Glossary, typeset

TERMS = Glossary({"Expected value (EV)": "ev", "Effect of removal": "eor", "Tag": "tag"})


def linked(page):
    return typeset(page, TERMS, "g").replace('<a class="term" href="g#', "[").replace('">', "|")


def test_a_term_is_linked_once_in_any_of_its_forms():
    page = "<p>Effects of removal move the EV, or expected value. Never a stage, an ev, or a tag. Tags.</p>"
    assert linked(page) == (
        "<p>[eor|Effects of removal</a> move the [ev|EV</a>, or expected value. "
        "Never a stage, an ev, or a [tag|tag</a>. Tags.</p>"
    )


def test_links_cards_and_scripts_are_left_alone():
    skipped = (
        '<a>tag</a><article><div>tag</div>tag</article><script>tag ± 1</script><b title="tag ±\u00a01"></b>'
    )
    assert typeset(f"{skipped}tag", TERMS, "g") == f'{skipped}<a class="term" href="g#tag">tag</a>'


def test_an_error_is_set_apart_from_its_figure():
    assert (
        typeset("<td>5 ±\u00a01,200.</td>", None, "g")
        == '<td>5<span class="error">\u00a0±\u00a01,200</span>.</td>'
    )


def test_a_loss_keeps_its_sign_on_its_line():
    page = '<p title="−$1">makes −$1,204.97.</p>'
    assert typeset(page, None, "g") == '<p title="−$1">makes <span class="whole">−$1,204.97</span>.</p>'
