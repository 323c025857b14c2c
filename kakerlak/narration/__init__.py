"""What the referee says, and when."""
