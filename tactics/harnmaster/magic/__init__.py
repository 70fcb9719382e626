"""Powers and timed effects under HârnMaster. All of it is ours."""
