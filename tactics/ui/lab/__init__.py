"""The lab: two fighters to drag about, and the editor."""
