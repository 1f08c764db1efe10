"""Decodes a file's bytes as text."""

import re

from flagplot.files import limits
from flagplot.files.io.sources import PackagedFile, Upload
from flagplot.files.problems import Findings, Where, refusal


def _guess_encoding(data: bytes) -> str | None:
    # Its first guess takes a tenth of a second, to load its models.
    import chardet

    return chardet.detect(data, max_bytes=limits.FILE_BYTES)["encoding"]


def decode(file: Upload, findings: Findings) -> str:
    """A file's text, with plain line ends. An encoding other than Unicode is a guess, so it is noted."""
    encoding = "utf-8" if isinstance(file, PackagedFile) else _guess_encoding(file.data)
    if encoding is None:
        raise refusal(file.name, "This is neither text nor a spreadsheet.", "Use CSV, xlsx, ods or TOML.")
    text = file.data.decode(encoding, "replace").lstrip("\ufeff").rstrip("\0\x1a")
    if not encoding.lower().startswith("utf") and (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        findings.note(Where(file.name), f"Read as {encoding}. If “{word[0]}” looks wrong, save it as UTF-8.")
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    # Excel may save a million empty rows after the last.
    if text.count("\n") > limits.ROWS:
        text = text.rstrip(",;\t\n ")
    if text.count("\n") > limits.LINES:
        raise refusal(file.name, f"The file is over the limit of {limits.LINES:,} lines.")
    # Text copied from a chat comes between fences.
    fenced = re.fullmatch(r"(\s*+)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text
