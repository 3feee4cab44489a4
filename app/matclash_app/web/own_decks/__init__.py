"""A designer's own decks in the browser: uploads, and the audit and the balancer as jobs."""
