"""A backdrop's picture. Charts are drawn without its address, which differs from seat to seat."""

import base64

from flagplot.display.charts import Backdrop
from flagplot.render.svg import tag, text

_BLANK = '<image href=""'


def media_type(picture: bytes) -> str:
    return "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"


def image(backdrop: Backdrop) -> str:
    width, height = backdrop.size
    return (
        tag("image", href="", width=width, height=height, preserveAspectRatio="none")
        if backdrop.picture
        else ""
    )


def with_picture(markup: str, address: str) -> str:
    return markup.replace(_BLANK, f'<image href="{text(address)}"')


def with_embedded_picture(markup: str, picture: bytes) -> str:
    """For a file that must stand alone."""
    return with_picture(markup, f"data:{media_type(picture)};base64,{base64.b64encode(picture).decode()}")
