"""What a match leaves behind: results, photo finishes and annotated video."""
