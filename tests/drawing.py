"""Small drawn screens, each for one rule. Lengths are points; `scale` draws the same screen sharper."""

from PIL import Image, ImageDraw, ImageFont

from bench.odd_images import photo
from classic import Box

GROUND, INK, LINE, ACCENT = "#ececec", "#202020", "#b0b0b0", "#1a6fe0"
SMOOTH = 4  # shapes are drawn this much larger, then reduced, which anti-aliases them


class Sketch:
    def __init__(self, width=420, height=300, ground=GROUND):
        self.size = width, height
        self._image = Image.new("RGB", (width * SMOOTH, height * SMOOTH), ground)
        self._pen = ImageDraw.Draw(self._image)

    def text(self, x, y, words, colour=INK, size=13, anchor="lm"):
        font = ImageFont.load_default(size * SMOOTH)
        self._pen.text((x * SMOOTH, y * SMOOTH), words, colour, font, anchor=anchor)
        return self

    def face(self, left, top, right, bottom, fill="white", outline=LINE, radius=4):
        corners = left * SMOOTH, top * SMOOTH, right * SMOOTH - 1, bottom * SMOOTH - 1
        self._pen.rounded_rectangle(corners, radius * SMOOTH, fill, outline, SMOOTH)
        return self

    def fill(self, left, top, right, bottom, colour=LINE):
        return self.face(left, top, right, bottom, colour, None, 0)

    def stroke(self, *points, colour=INK, width=1.5):
        self._pen.line([(x * SMOOTH, y * SMOOTH) for x, y in points], colour, round(width * SMOOTH))
        return self

    def icon(self, x, y, colour=INK):
        """A house, 16 points square."""
        return self.stroke((x, y + 8), (x + 8, y), (x + 16, y + 8), colour=colour).face(
            x + 3, y + 8, x + 13, y + 16, colour, None, 0
        )

    def button(self, left, top, title):
        return self.face(left, top, left + 80, top + 24).text(left + 40, top + 12, title, anchor="mm")

    def body(self, top=230):
        """Ordinary text, from which the engine takes its unit of length."""
        for index, words in enumerate(("Typography", "Displays", "Keyboard")):
            self.text(20 + 130 * index + 10 * index * index, top + 22 * index, words)
        return self

    def image(self, scale=1):
        return self._image.resize((self.size[0] * scale, self.size[1] * scale), Image.Resampling.BOX)


def near(box, expected, iou=0.7):
    return box.iou(Box(*expected)) >= iou


def poster():
    """A word on top of a darkened photo."""
    picture = Sketch(640, 420).body(340).image()
    picture.paste(photo(500, 180).point(lambda level: level // 2), (60, 80))
    ImageDraw.Draw(picture).text((120, 150), "Autumn", "white", ImageFont.load_default(26), stroke_width=0.6)
    return picture


def settings_form(ticked=False, typed="Lisbon", note="Nothing is sent", caret=False, scale=1):
    sketch = Sketch().body().text(20, 40, "City:").face(90, 28, 330, 52).text(97, 40, typed).text(20, 130, note)
    sketch.face(90, 76, 104, 90, radius=2).text(112, 83, "Remember me").button(250, 170, "Save")
    if ticked:
        sketch.stroke((93, 83), (96, 87), (101, 79), width=2)
    if caret:
        x = 99 + round(ImageFont.load_default(13).getlength(typed))
        sketch.fill(x, 32, x + 1, 48, INK)
    return sketch.image(scale)
