"""A site, read online: each public page once, and politely."""
