"""Bytes to text, whichever program saved them."""

import codecs
import re

from flagplot.files import limits
from flagplot.files.io.sources import Upload
from flagplot.files.problems import Findings, Where, refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel's kinds of CSV use for Latin letters, likeliest first.
_LATIN = {"cp1252": "Windows", "mac_roman": "Macintosh", "cp850": "MS-DOS", "cp1250": "Central European"}
_OTHERS = ["cp1251", "cp1253", "cp1254", "cp1257", "cp932", "gb18030", "cp949", "big5"]
_SMALL = "a-zß-öø-ÿœšžąćčďęěłńňőřśťůűźż"
_CAPITAL = "À-ÖØ-ÞŒŠŽĄĆČĎĘĚŁŃŇŐŘŚŤŮŰŹŻ"
_BESIDE_WORDS = "‘“”„«»•·°€£§©®™½¼¾±¡¿"
_SIGNS = _BESIDE_WORDS + "’–—…ºª×\xb4\xa0"
# Signs of the wrong alphabet: a rare symbol, a capital or a sign inside a word, or a word all of accents.
_ODD = re.compile(
    rf"[^\x00-\x7f{_SMALL}{_CAPITAL}{_SIGNS}]|[{_SMALL}][{_CAPITAL}]|[A-Z][{_CAPITAL}][{_SMALL}]"
    rf"|[A-Z{_SMALL}][{_BESIDE_WORDS}][{_SMALL}]|[^\x00-\x7f{_SIGNS}]{{4}}"
)
_RARE = re.compile("[^\x00-\x7fáéíóúàèâêôäöüßñãåøæçÁÉÄÖÜÇ]|ç[^aouã]")
_NOT_TEXT = "This is neither text nor a spreadsheet.", "Use CSV, xlsx, ods or TOML."
_SAVE_AS = 'Save it as UTF-8 ("CSV UTF-8" in Excel).'


def decode(file: Upload, findings: Findings) -> str:
    """A file's text, with plain line ends. A guess at the encoding is noted."""
    encoding = _declared(file.data)
    try:
        text = file.data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        # Well-formed accents among the bad bytes mean two encodings in one file, and no guess is right.
        readable = file.data.decode(encoding or "utf-8", "ignore")
        if b"\0" in file.data and not encoding:
            raise refusal(file.name, *_NOT_TEXT) from None
        if encoding or re.search("[À-ÿ–—‘’“”]", readable):
            line = file.data[: error.start].decode(encoding or "utf-8", "ignore").count("\n") + 1
            mixed = "A letter here is damaged, or in another encoding than the rest."
            raise refusal(Where(file.name, line), mixed, f"Type it again. {_SAVE_AS}") from None
        text = _guess(file, findings)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise refusal(Where(file.name, text.count("\n", 0, text.index("\0")) + 1), *_NOT_TEXT)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Excel may save a million empty rows after the last.
    if text.count("\n") > limits.ROWS:
        text = text.rstrip(",;\t\n ")
    if text.count("\n") > limits.LINES:
        raise refusal(file.name, f"The file is over the limit of {limits.LINES:,} lines.")
    # Text copied from a chat comes between fences.
    fenced = re.fullmatch(r"(\s*+)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def _declared(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _guess(file: Upload, findings: Findings) -> str:
    # Statistics mislead on a table with three accents in it, so the usual encodings are tried first.
    readings = {name: file.data.decode(encoding, "replace") for encoding, name in _LATIN.items()}
    likely = [name for name, text in readings.items() if not _ODD.search(text)]
    name = min(likely, key=lambda name: (name != "Windows", len(_RARE.findall(readings[name]))), default=None)
    if name is None:
        from charset_normalizer import from_bytes

        best = from_bytes(file.data, cp_isolation=[*_LATIN, *_OTHERS]).best()
        if best is None:
            raise refusal(file.name, "The file's encoding cannot be told.", _SAVE_AS)
        name = _LATIN.get(best.encoding, best.encoding)
        readings[name] = str(best)
    words = (
        word for word in readings[name].replace(",", " ").replace(";", " ").split() if not word.isascii()
    )
    sample = next(words, "")[:40]
    findings.note(Where(file.name), f"Read as {name} text. If “{sample}” looks wrong, save it as UTF-8.")
    return readings[name]
