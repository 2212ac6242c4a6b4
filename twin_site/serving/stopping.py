"""How long each part may take to stop, so that the whole is gone within 30 seconds."""

OPEN_STREAMS_SECONDS = 15
LAST_TURNS_SECONDS = 8  # after that, for turns that still run without a visitor
STOP_SECONDS = 25  # from the signal until whatever is left gets killed
