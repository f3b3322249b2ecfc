"""What is at the table: a live scene, and the cards that its Entities come from."""
