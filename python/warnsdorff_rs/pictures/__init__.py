"""Pictures: `svg` needs nothing, `plot` needs matplotlib, and `style` makes the two look alike."""
