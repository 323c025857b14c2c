"""The members of a family, their voices and records, and what the referee learns of them."""
