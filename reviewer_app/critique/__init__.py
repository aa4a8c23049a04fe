"""A model judges a text, and code checks that every finding refers to real words in it."""
