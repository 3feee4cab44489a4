"""Why one move beats another, in one sentence, from what differs between their playouts."""
