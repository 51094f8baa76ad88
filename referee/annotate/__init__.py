"""Videos with the referee's marks on them: a whole recording, or one photo finish."""
