"""Setting up backends, and looking at the calls made to them."""
