"""The twin as an MCP server, for a visitor's own assistant."""
