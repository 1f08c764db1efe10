"""Rendering pages. Everything is escaped, so users' text stays text."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import msgspec
from litestar import MediaType, Response
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from flagplot.campaign.hosting.arrangements import DICE_MODES
from flagplot.display import Chart
from flagplot.kernel import counted, listed, slug
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.rulebook import Rule, rulebook
from flagplot.kernel.words import percent, without_overrides
from flagplot.render import chart_html, side_badge
from flagplot.render.pictures import with_picture
from flagplot.web.choice_lists import alike_choices, folded_choices
from flagplot.web.form_data import input_name
from flagplot.web.render_cache import DRAWINGS
from flagplot.web.table_width import is_wide
from flagplot.web.visits import Visit

Page = Response[str]
_RULE = re.compile(r"\b([A-Z]{2,3}[0-9]{1,2}(?:\.[0-9]{1,2})?)\b")


@lru_cache(maxsize=64)
def _rules_of(system: AnySystem) -> dict[str, Rule]:
    return rulebook(system.__class__, system.rule_figures())


_BRACKETED = re.compile(rf"\({_RULE.pattern}\)")


class Look:
    """How one campaign's things are drawn: its rules' numbers, its sides and its charts."""

    def __init__(
        self, system: AnySystem | None, sides: Mapping[str, str], whole: bool = True, picture: str = ""
    ) -> None:
        """`picture` is the address of the picture that a chart is drawn on."""
        self.system, self.sides, self.whole, self.picture = system, sides, whole, picture
        self.rules = _rules_of(system) if system else {}
        self._badges: dict[str, Markup] = {}

    def text(self, text: object) -> Markup:
        """Plain text, with each rule's number made a link to the rule."""
        words = _RULE.split(_BRACKETED.sub(self._unbracketed, str(text)))
        return escape(words[0]) if len(words) == 1 else Markup().join(map(self._rule, words))

    def _unbracketed(self, match: re.Match[str]) -> str:
        """A rule's link has a box of its own. A hex's name may look like a rule's number."""
        return match[1] if match[1] in self.rules else match[0]

    def _rule(self, word: str) -> Markup:
        if not self.system or word not in self.rules:
            return escape(word)
        return Markup('<a class="rule" href="/rules/{0}#{1}" title="Read this rule">{1}</a>').format(
            quote(self.system.name), word
        )

    def badge(self, side: str, beside: str | None = None) -> Markup:
        """A screen reader is given the side's name only if the text `beside` the badge is something else."""
        if side not in self._badges:
            self._badges[side] = Markup(side_badge(side, self.sides) if side in self.sides else "")
        if side in self.sides and beside in (None, self.sides[side]):
            return Markup('<span aria-hidden="true">{}</span>').format(self._badges[side])
        return self._badges[side]

    def chart(self, chart: Chart, key_open: bool = True) -> Markup:
        assert self.system
        backdrop = self.system.backdrop(chart.backdrop)
        return self.once(
            chart,
            self.whole,
            key_open,
            caller=lambda: chart_html(
                chart, backdrop, self.sides, with_backdrop=self.whole, key_open=key_open
            ),
        )

    def once(self, *data: object, caller: Callable[[], str]) -> Markup:
        """What `caller` draws, which must depend on nothing but the data, the rules and the sides."""
        return Markup(with_picture(DRAWINGS.of(self.system, [dict(self.sides), data], caller), self.picture))

    def chart_title(self, chart: Chart) -> str:
        assert self.system
        return self.system.backdrop(chart.backdrop).title


def span_of_time(seconds: int) -> str:
    """A length of time in its two largest units.

    >>> span_of_time(1200), span_of_time(90_000)
    ('20 min', '1 d 1 h')
    """
    counts = {"d": seconds // 86_400, "h": seconds // 3600 % 24, "min": seconds // 60 % 60, "s": seconds % 60}
    return " ".join([f"{count} {unit}" for unit, count in counts.items() if count][:2]) or "0 s"


def _moment(moment: datetime | str) -> Markup:
    """In UTC, which the page's script turns into the reader's own zone."""
    moment = (datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone(UTC)
    return Markup('<time datetime="{}">{:%d %b %Y, %H:%M} UTC</time>').format(moment.isoformat(), moment)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    environment.filters |= {
        "kind": lambda item: type(item).__name__,
        "json": lambda value: msgspec.json.encode(value).decode(),
        "markdown": lambda text: Markup(markdown.render(text)),
        "is_wide": is_wide,
        "listed": listed,
        "counted": counted,
        "percent": percent,
        "slug": slug,
        "span": span_of_time,
        "moment": _moment,
    }
    environment.globals |= {
        "input_name": input_name,
        "dice_modes": DICE_MODES,
        "alike_choices": alike_choices,
        "folded_choices": folded_choices,
    }
    return environment


def page(template: str, status: int = 200, **context: Any) -> Page:
    html = _environment().get_template(f"{template}.html").render(**context)
    return Response(without_overrides(html), media_type=MediaType.HTML, status_code=status)


def look_of(visit: Visit) -> Look:
    return Look(visit.access.rules(), visit.access.about.sides, not visit.live, visit.url("picture"))


def seat_page(visit: Visit, template: str, **context: Any) -> Page:
    """A page in a seat's frame, which shows its name, its date and its clock."""
    access = visit.access
    frame: dict[str, Any] = {
        "about": access.about,
        "pulse": visit.pulse_before,
        "look": look_of(visit),
        "briefing": access.briefing(),
        "clock": access.clock(),
        "letters": access.messages.received(),
        "seen": visit.seen,
    }
    return page(template, visit=visit, **frame | context)


def download(data: bytes, name: str, media_type: str) -> Response[bytes]:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})
