"""What can be worked out from a run: scores, pictures, worksheets and experiments."""
