"""Drawing and input that know nothing of the game: the page, its images and text, and the widgets."""
