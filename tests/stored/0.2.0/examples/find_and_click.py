"""Find something on the live screen and click it, on X11: python examples/find_and_click.py "the OK button" """

import subprocess
import sys

import classic
from classic.capture import capture

live = capture()
matches = classic.find(classic.infer(live.pixels), sys.argv[1])
if not matches:
    sys.exit("nothing on the screen fits")
x, y = live.screen_point(*matches[0].point)
subprocess.run(["xdotool", "mousemove", str(x), str(y), "click", "1"], check=True)
