"""The umpire's own picture: what will do as one."""

import re
import struct

MOST_BYTES, MOST_PIXELS = 4_000_000, 8000
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_JPEG_FRAME = re.compile(rb"\xff[\xc0-\xc2]")


def _pixels(data: bytes) -> tuple[int, ...]:
    """The two dimensions in a picture's header, or none."""
    if data.startswith(_PNG) and len(data) >= 24:
        return struct.unpack(">II", data[16:24])
    at = 2
    while data.startswith(_JPEG) and at + 9 <= len(data):
        if _JPEG_FRAME.match(data, at):
            return struct.unpack(">HH", data[at + 5 : at + 9])
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return ()


def picture_fault(data: bytes) -> str:
    """Why a file will not do as a map, or nothing."""
    if len(data) > MOST_BYTES:
        return f"The picture is {len(data) / 1e6:.1f} MB, and the limit is {MOST_BYTES // 10**6} MB."
    pixels = _pixels(data)
    if not pixels or not min(pixels):
        return "The picture is not a PNG or a JPEG. Save it as one of those."
    if max(pixels) > MOST_PIXELS:
        return f"The picture is {max(pixels):,} pixels along a side, and the limit is {MOST_PIXELS:,}."
    return ""
