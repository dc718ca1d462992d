"""Figures and sentences, for the site and the terminal alike."""
