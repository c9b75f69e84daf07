"""What the system knows of the windows on the live screen."""

from __future__ import annotations

import sys

from classic.capture import Capture
from classic.core.errors import NotNow, UnavailableError
from classic.core.frames import Frame

MIN_SIDE = 24  # px; apps keep smaller windows for their own ends


def system_frames(live: Capture) -> list[Frame] | None:
    """In the capture's pixels, from the front to the back; None where the system cannot tell, so the pixels must."""
    if sys.platform == "darwin":
        from classic.apps.desktop.macos import frames
    elif sys.platform == "win32":
        from classic.apps.desktop.windows import frames
    else:
        from classic.apps.desktop.x11 import frames
    try:
        listed = frames()
    except (UnavailableError, NotNow):
        return None
    area, factor = live.area, live.pixels.shape[1] / live.area.width
    shown = (f._replace(box=f.box.clipped(area).moved(-area.left, -area.top).scaled(factor)) for f in listed)
    return [frame for frame in shown if frame.box.shorter >= MIN_SIDE] or None
