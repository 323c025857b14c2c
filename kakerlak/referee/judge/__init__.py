"""From the sounds of one showing of a card to a verdict."""
