"""Jobs on local processes or on a Ray cluster."""
