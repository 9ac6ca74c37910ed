"""`boardsim play`: a local server, and the page in static/."""
