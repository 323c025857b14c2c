"""What is kept between games. docs/stored.md describes the formats."""
