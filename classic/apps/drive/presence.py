"""When a locator that finds nothing has shown that its thing is gone."""

from __future__ import annotations

import time

from classic.apps.desktop.stack import Listed
from classic.apps.drive.driver import STILL, Driver
from classic.apps.drive.errors import NotYet
from classic.apps.drive.page import Page, belongs
from classic.apps.drive.query import Query, described
from classic.apps.drive.selectors import has_part
from classic.apps.find import reads_no_text
from classic.apps.watch.absence import stack_of
from classic.stages.windows.choice import title_fit


def insist_gone(driver: Driver, query: Query, page: Page) -> None:
    """At two looks, since a window that was just laid bare may not have painted itself yet."""
    _insist(driver, query, page)
    if driver.source.is_live:
        time.sleep(STILL)
        _insist(driver, query, driver.source.page())


def _insist(driver: Driver, query: Query, page: Page) -> None:
    if nodes := driver.nodes(query, page):
        raise NotYet(f"{described(page, nodes[0])} is still there")
    title = query.title

    def is_titled(window: Listed) -> bool:
        return title is None or bool(
            title_fit(title, window.title) if isinstance(title, str) else has_part(window.title, title)
        )

    named = [window for window in stack_of(page.view) if is_titled(window)]
    unread = "no text is read" if reads_no_text(page.root) and any(s.sought for s in query.steps) else None
    doubt = driver.absence(query).doubt(page.view, unread, lambda w: any(w == n or belongs(w, n) for n in named))
    if doubt and (driver.source.is_live or unread or page.root.extra.get("truncated")):
        raise NotYet(f"it cannot be seen to have gone: {doubt}")
