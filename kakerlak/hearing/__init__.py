"""Sound in, `Heard` out. Nothing here knows which call is expected."""
