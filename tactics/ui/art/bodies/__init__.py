"""Men, beasts and what they hold."""
