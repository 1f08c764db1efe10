"""Imported once, by the process that forks the tests' servers: all that each would do as it starts."""

import gc

import flagplot.web.server  # noqa: F401
from flagplot.cli import application
from flagplot.kernel import registry
from flagplot.web.pages import _environment

application()
registry.systems()
for name in _environment().list_templates():
    _environment().get_template(name)
gc.freeze()
