"""The Model Context Protocol, in both directions. Its SDK is slow to import, so it loads on first use."""
