"""What Bonmot is timed against: each job as a good programmer would write it without Bonmot."""
