"""The things on the table, and the table as a whole: cards, faces, piles, the soup and what flies between them."""
