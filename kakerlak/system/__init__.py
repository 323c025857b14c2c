"""All that differs between Linux, macOS and Windows. docs/platforms.md gives the reason for each difference."""
