"""Developer tools. They are not shipped, and the product never imports them."""
