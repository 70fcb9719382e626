"""What every screen is drawn with: colors, type, shapes, buttons and dialogs. It knows nothing of fights."""
