"""The table in the browser. Its routes, and what they take and answer, only grow."""
