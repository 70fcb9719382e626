"""What blows, slams, falls and fires look like as they happen."""
