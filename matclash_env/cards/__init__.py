"""Cards as data: card lists, the grammar of abilities, and spreadsheets."""
