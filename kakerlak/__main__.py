"""`python -m kakerlak`, and the bundle's program."""

import sys

from kakerlak.cli import main
from kakerlak.system import bundle, render

bundle.prepare()
if sys.argv[1:] == [bundle.RENDER_FLAG]:
    render.main()
main()
