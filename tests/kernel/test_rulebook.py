from flagplot.kernel.rulebook import rulebook

RULES = """## Sea
- **XX1** Contact.
  - **XX1.1** Fleets meet
    at a station.
  - **XX1.2** A fleet may evade.
- **XX2** Coal.
"""


def test_a_part_has_its_own_number_and_the_whole_rule_still_answers(tmp_path):
    (tmp_path / "rules.md").write_text(RULES, encoding="utf-8")
    book = rulebook(type("Game", (), {"home": staticmethod(lambda: tmp_path)}))
    assert list(book) == ["XX1", "XX1.1", "XX1.2", "XX2"]
    assert book["XX1.1"].text == "Fleets meet\nat a station."
    assert book["XX1"].opening == "Contact."
    assert book["XX1"].text.endswith("- **XX1.2** A fleet may evade.")
