"""What any game can switch on, by naming it among the parts of its `Play`. Every table has counters."""
