"""The start screen's pages, which lead to each thing to play, and the dialogs that choose a fight or a file."""
