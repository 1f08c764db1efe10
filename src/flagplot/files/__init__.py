"""Scenarios and tables, read as people really save them."""

from flagplot.files.io.sources import Upload
from flagplot.files.problems import BadFile
from flagplot.files.scenarios.loading import load_scenario
from flagplot.files.scenarios.settings import settings_of
from flagplot.files.tables.typed_rows import read_table

__all__ = ["BadFile", "Upload", "load_scenario", "read_table", "settings_of"]
