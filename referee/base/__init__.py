"""What every layer needs: errors, files, text and the loading of libraries."""
