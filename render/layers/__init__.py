"""What each tool adds to the picture. `Screen` lists them."""
