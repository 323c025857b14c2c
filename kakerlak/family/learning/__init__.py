"""Getting to know a room and its players: from the turns of a game, and through calibration and enrolment."""
