"""One turn, from the visitor's message to its record. Nothing here stores anything."""
