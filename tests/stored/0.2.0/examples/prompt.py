"""Make a screen ready for a model, as text and as a numbered picture: python examples/prompt.py IMAGE MARKS.png"""

import sys

import classic
from classic.formats import draw_marks, render

image, marks = sys.argv[1:]
controls = classic.infer(image).interactive()
draw_marks(image, controls).save(marks)
print(render(controls, "aria"))  # [ref=e12] is the box marked 12
