"""``python -m rstyle``."""

import sys

from rstyle.lessons.cli import main

if __name__ == "__main__":
    sys.exit(main())
