"""The face of a counter."""

import msgspec

from flagplot.display.charts import Counter
from flagplot.geography.hexes import Point
from flagplot.render.icons import icon
from flagplot.render.lettering import FACES, ems, words
from flagplot.render.pins import COUNTER, Pin
from flagplot.render.sides import Look, plate
from flagplot.render.svg import INK, MAGENTA, WHITE, disc, path, tag, text
from flagplot.render.symbols import ANCHOR

_HULL = "M0-25c7.5 6 11 14 11 25c0 7-1.5 14-3.5 20q-7.5 2-15 0c-2-6-3.5-13-3.5-20c0-11 3.5-19 11-25z"
_FIGURES_WIDTH = 25


def counter_pin(counter: Counter, at: Point, look: Look, *, in_hex: bool) -> Pin:
    under_sail = counter.heading is not None and counter.icon in ("sail", "unknown")
    fade = min(max(counter.fade, 0), 1)
    outline = _HULL if under_sail else look.outline
    turn = f"rotate({counter.heading})" if under_sail else None
    body = [
        tag("title", text(counter.name)),
        "" if under_sail else _pointer(counter.heading),
        path(outline, class_="halo", fill="none", transform=turn),
        path(outline, class_="rim", fill=WHITE, stroke=WHITE, stroke_width=3.6, transform=turn),
        path(
            outline,
            fill=look.face,
            fill_opacity=1 - fade * (0.3 if look.mark == WHITE else 0.45) if fade else None,
            stroke=INK,
            stroke_width=1.1,
            stroke_dasharray=f"{5 - 3 * fade:.1f} {1 + 2 * fade:.1f}" if fade else None,
            transform=turn,
        ),
        _deck(counter, look) if under_sail else _face(counter, look),
        _corner("!", -15, MAGENTA) if counter.alert else "",
        _corner(look.number, 15, INK) if look.number else "",
        _anchor() if counter.in_port else "",
    ]
    return Pin(
        "counter",
        at,
        tag("g", *body, opacity=1 - 0.12 * fade if fade else None, data_key=counter.key or None),
        COUNTER / 2,
        words(counter.caption, "caption"),
        FACES["caption"].rank,
        {
            "data_name": counter.name,
            "data_side": look.key,
            "data_place": counter.at if isinstance(counter.at, str) else None,
            "data_draft": None
            if counter.draft is None
            else msgspec.json.encode(dict(counter.draft)).decode(),
            "data_alert": "" if counter.alert else None,
        },
        in_hex,
    )


def _face(counter: Counter, look: Look) -> str:
    """A reduced counter has a stripe, as on the back of a cardboard one."""
    stripe = path("M-13 2.4h26v9.2q0 1.6-2 1.6h-22q-2 0-2-1.6z", fill=look.mark) if counter.reduced else ""
    says_no_more = not counter.figures or (counter.icon, counter.figures) == ("unknown", "?")
    if says_no_more and not stripe:
        return tag("g", icon(counter.icon, look.mark), transform="scale(1.05)")
    # Where a counter is too small for its figures, the page lets an emblem fill it.
    emblem = None if stripe else "emblem"
    return (
        tag("g", icon(counter.icon, look.mark), class_=emblem, transform="translate(0 -5.8) scale(.92)")
        + stripe
        + _figures(counter.figures, 12, (look.face if look.mark == WHITE else WHITE) if stripe else look.mark)
    )


def _deck(counter: Counter, look: Look) -> str:
    """A ship seen from above, with her figures upright, or else her side's badge."""
    yards = path(
        "M-3.5-15l3.5-4.5 3.5 4.5M-5.5 16.5h11",
        fill="none",
        stroke=look.mark,
        stroke_width=1.4,
        stroke_dasharray="2 2" if counter.reduced else None,
        transform=f"rotate({counter.heading})",
    )
    figures = counter.figures or ("?" if counter.icon == "unknown" else "")
    if not figures:
        return yards + plate(look._replace(face=look.mark), 10)
    halo = tag("g", _figures(figures, 4, look.mark), stroke=look.face, stroke_width=3, paint_order="stroke")
    return yards + halo


def _figures(figures: str, baseline: float, colour: str) -> str:
    if not figures:
        return ""
    size = min(12.5, max(9.5, _FIGURES_WIDTH / ems(figures)))
    squeezed = size * ems(figures) > _FIGURES_WIDTH + 0.1
    return tag(
        "text",
        text(figures),
        class_="figures",
        y=baseline,
        fill=colour,
        font_size=round(size, 1),
        font_weight="bold",
        text_anchor="middle",
        textLength=_FIGURES_WIDTH if squeezed else None,
        lengthAdjust="spacingAndGlyphs" if squeezed else None,
    )


def _pointer(heading: int | None) -> str:
    if heading is None:
        return ""
    return path("M0-29l7 12h-14z", fill=INK, stroke=WHITE, transform=f"rotate({heading})")


def _anchor() -> str:
    badge = path(disc(0, 0, 7), fill=WHITE, stroke=INK) + path(
        ANCHOR, fill="none", stroke=INK, stroke_width=1.3
    )
    return tag("g", badge, class_="in-port", transform="translate(15 15)")


def _corner(sign: str, y: float, colour: str) -> str:
    return path(disc(-15, y, 6), fill=colour, stroke=WHITE) + tag(
        "text",
        text(sign),
        x=-15,
        y=y + 3.3,
        fill=WHITE,
        font_size=9.5,
        font_weight="bold",
        text_anchor="middle",
    )
