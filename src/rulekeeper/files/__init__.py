"""Reading the files that people keep, however their editor or spreadsheet saved them."""
