"""Golly's scripting interface, on Petri's boards.

`python -m petri_life script.py` runs a script in which `import golly` gives this module. It can
also be used directly:

>>> from petri_life import golly as g
>>> g.new("glider")
>>> g.putcells(g.parse("bo$2bo$3o!"))
>>> g.run(4)
>>> g.getrect()
[1, 1, 3, 3]
"""

from ._cells import *
from ._clipboard import *
from ._files import *
from ._layers import *
from ._lists import *
from ._options import *
from ._running import *
from ._selection import *
from ._user import *
from ._view import *
