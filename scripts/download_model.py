#!/usr/bin/env python3
"""The same as `kakerlak model download`, with the same flags."""

import sys

from kakerlak.cli import main

if __name__ == "__main__":
    sys.argv[1:1] = ["model", "download"]
    main()
