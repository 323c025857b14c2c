"""The steps of calibration, enrolment and the sound check, apart from any display."""
