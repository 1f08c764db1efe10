"""The things that an umpire does in the scenario editor. Points are in the chart's own units."""

from tests.browser.stage import in_sight, reach, settled


def on_chart(page, point):
    """Where a point is in the window. It must be in sight."""
    settled(page)
    found = page.locator("#chart").evaluate(
        """(chart, [x, y]) => {
          const at = new DOMPoint(x, y).matrixTransform(chart.getScreenCTM());
          return chart.contains(document.elementFromPoint(at.x, at.y)) && [at.x, at.y];
        }""",
        point,
    )
    assert found, f"{point} is not in sight on the chart"
    return found


def click_at(page, point):
    page.mouse.click(*on_chart(page, point))
    settled(page)


def drag(page, start, end):
    page.mouse.move(*on_chart(page, start))
    page.mouse.down()
    page.mouse.move(*on_chart(page, end), steps=3)
    page.mouse.up()
    settled(page)


def step(page, name):
    in_sight(page.locator("#pane-tabs").get_by_role("button", name=name)).click()
    settled(page)


def type_in(page, label, text):
    box = reach(page.get_by_label(label).first)
    box.fill(text)
    box.press("Tab")
    settled(page)
