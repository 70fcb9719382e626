"""Taking the luck of the dice out of an estimate: measuring it in each fight, and fitting its weight."""
