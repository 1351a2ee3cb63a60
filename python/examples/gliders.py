"""A script for the window: each click launches a glider at the middle of the pattern.

In Petri, choose File, Run script, and this file. It also runs in Golly, with `import golly as g`.
"""

import time

from petri_life import golly as g

GLIDER = g.parse("bo$2bo$3o!", -1, -1)  # It flies south-east.


def launch(x: int, y: int) -> None:
    left, top, width, height = g.getrect() or [0, 0, 0, 0]
    across = 1 if x <= left + width // 2 else -1
    down = 1 if y <= top + height // 2 else -1
    g.putcells(GLIDER, x, y, across, 0, 0, down)


answer = g.getstring("How many generations should the board run?", "600", "Gliders")
if not answer.strip().isdecimal():
    g.exit(f"“{answer}” is not a number of generations.")

g.setmag(min(g.getmag(), 3))
launched = 0
for generations_left in reversed(range(int(answer))):
    while event := g.getevent():
        if event.startswith("click"):
            _, x, y, _button, _modifiers = event.split()
            launch(int(x), int(y))
            launched += 1
        else:
            g.doevent(event)
    g.run(1)
    g.show(f"Click to launch a glider. Generations left: {generations_left}")
    g.update()
    time.sleep(1 / 30)
g.show(f"Gliders launched: {launched}. Undo takes the whole run back.")
