"""The rules of Consensus Fantasy."""
