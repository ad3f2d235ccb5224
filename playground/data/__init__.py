"""Points, samples, projects and runs."""
