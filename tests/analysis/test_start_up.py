import json
import subprocess
import sys

PROGRAM = """
import json, sys, flagplot
flagplot.odds("pax-battle", attacker=8, defender=6)
print(json.dumps(list(sys.modules)))
"""


def test_a_first_odds_question_imports_its_own_system_and_no_reader_that_it_does_not_need():
    imported = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM]))
    assert {name.split(".")[2] for name in imported if name.startswith("flagplot.systems.")} == {
        "pax_victoria"
    }
    assert not {"chardet", "xlsxwriter", "jinja2", "flagplot.kernel.forms.mail"} & set(imported)
    assert not {"flagplot.systems.pax_victoria.bot", "flagplot.systems.pax_victoria.pages"} & set(imported)
