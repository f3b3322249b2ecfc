"""Fights: setting one up, what a fighter can do, and how it is carried on."""
