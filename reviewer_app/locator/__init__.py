"""Chooses the element of a saved page that holds the résumé."""
