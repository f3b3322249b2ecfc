"""What is at a House of Fools table. Kinds and field names are stored in table files for good."""
