"""What is printed on a counter: ships in profile, and land units in the usual military symbols.

Each is about 28 wide and 15 high, centred on the origin, as a filled path and a stroked one.
"""

from flagplot.display.charts import Emblem, Icon
from flagplot.render.svg import disc, path

_FRAME = "M-10-6.5h20v13h-20z"
_CROSS = "M-10-6.5l20 13M-10 6.5l20-13"
_FREIGHTER = "M-13 1h5v1.5h15v-2h7l-2.5 6h-23z"

ICONS: dict[Icon, tuple[str, str]] = {
    "sail": (
        "M-12 2h4v1.5h17l2-1-2.5 4.5h-18.5z"
        "M-3-2h6q1 2.2 0 4.5h-6q1-2.2 0-4.5zM-2.3-7h4.8q.9 2 .3 4.2h-5.4q.8-2 .3-4.2z"
        "M4.3-1.5h4q1 2 0 4h-4q1-2 0-4zM4.4-5.5h3.2q.8 1.6.4 3.2h-3.8q.6-1.6.2-3.2z"
        "M-8-5h3.6q.8 1.6.3 3.2h-4.2zM-4.2-1v3.4h-3v-1.4h-4l1.7-2zM9-4l4.5 4.7-4 1.1z",
        "M0-8.5v12M9 3.5l5-2.3",
    ),
    "battleship": (
        "M-14 2.5h21l7.5-1-2 5h-25.5z"
        "M-6.5 3v-3.5h1.3v-4h2.8v4h1.4v-4.5h1v-2h2.5v2h1v3h1v5zM-11 3v-2.7h3.6v2.7zM5.5 3v-3.4h4v3.4z",
        "M1.2-9v3M-14 .6l3.5.6M9 .3l4.5-1",
    ),
    "cruiser": (
        "M-14 3.2h17v-.9l11.5-.8-2.5 4.7h-25z"
        "M-6 3.5l-.8-6h2.2l.8 6zM-2.3 3.5l-.8-6h2.2l.8 6zM1.5 3v-4.5h3v2h1.2v2.5zM7 3v-2.5h2.8v2.5z"
        "M-11.5 3.5v-2h2.8v2z",
        "M2.5-1l-.7-6.5M-8 3l-.7-8M0-5h4",
    ),
    "destroyer": (
        "M-11 3.5h13v-1.5l10-.7-2.5 4.7h-19.7zM-3 4l-.9-4.8h2.4l.9 4.8zM2 2.5v-3.5h3v3.5zM-8 4v-2h2.4v2z",
        "M2.2-1l-.8-4.5M6.5 1.5l2.5-1.5",
    ),
    "carrier": (
        "M-14.5-.5h29v1.9h-1.8l-2.2 5h-22l-1.2-5h-1.8zM1 0v-4h1.2v-1.3h3v2.3h1.3v3z"
        "M-11-5.5l1 1.2h4.5l1 .8-1 .8h-5.5z",
        "M3.5-8v3",
    ),
    "submarine": (
        "M-14 3.3q4-2.3 11-2.3l.8-3.8h4.7l.5 3.8q7 0 11 .6q-.5 4.2-7 4.2h-11q-6 0-10-2.5z",
        "M.5-2.5v-4h2.2M-13.3 1v4.8",
    ),
    "merchant": (
        _FREIGHTER + "M-3.5 3v-4h1.7v-3.8h2.6v3.8h2v4z",
        "M-7 2v-7.5M-7 1.5l3-5M7.5 1v-7.5M7.5 1l-3.5-5",
    ),
    "transport": (
        "M-13.5 2h21l6.5-1-2.5 5.5h-23.5zM-9.5 1.2v-2h17v2zM-7.5-1.5v-1.6h13v1.6z"
        "M-5-3l-.6-4h2.8l.6 4zM.3-3l-.6-4h2.8l.6 4z",
        "M9.8 1.5l-.5-7",
    ),
    "raider": (
        "M-13 3h18l9-1.8-3.5 5.2h-22zM-7 3.5l-1.2-5h2.6l1.2 5zM-2 3.5v-3h6v3zM1.5-8.2h-8l2.2 2-2.2 2h8z",
        "M1.5 1v-9.5M7 2l3.5-2.5",
    ),
    "aircraft": (
        "M0-8q1.6 1 1.6 4l9.4 1.3q1 1.4 0 2.4l-9.6 1.1-.6 4 3.7 1v1.6h-9v-1.6l3.7-1-.6-4"
        "-9.6-1.1q-1-1 0-2.4l9.4-1.3q0-3 1.6-4z",
        "",
    ),
    "infantry": ("", _FRAME + _CROSS),
    "guards": ("M-10-6.5l10 6.5-10 6.5zM10-6.5l-10 6.5 10 6.5z", _FRAME + _CROSS),
    "reserve": ("", _FRAME + "M-2.5 4v-8h3a2.2 2.2 0 0 1 0 4.4h-3m2.5 0l3 3.6"),
    "cavalry": ("M-10 6.5l20-13v13z", _FRAME),
    "artillery": (disc(0, 0, 3), _FRAME),
    "fortress": ("M-10 6.5v-13h4v3h4v-3h4v3h4v-3h4v13h-7.5v-3.5a2.5 2.5 0 0 0-5 0v3.5z", ""),
    "hq": ("M-7-7.5h16l-3.5 4.2 3.5 4.3h-16z", "M-7-7.5v15"),
    "unknown": (disc(0, 5.8, 1.4), "M-3.8-3.3c0-5 7.6-5 7.6-.2c0 3-3.8 2.7-3.8 6"),
}


def icon(kind: Icon | Emblem, colour: str) -> str:
    solid, lines = (kind.solid, kind.lines) if isinstance(kind, Emblem) else ICONS[kind]
    weight = 2.2 if kind == "unknown" else 1.3 if lines.startswith(_FRAME) or kind == "hq" else 0.9
    return (path(solid, fill=colour, fill_rule="nonzero") if solid else "") + (
        path(lines, fill="none", stroke=colour, stroke_width=weight, stroke_linejoin="round") if lines else ""
    )
