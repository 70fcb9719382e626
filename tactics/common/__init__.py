"""What every layer needs: errors, forgiving names, input models and the bundled files."""
