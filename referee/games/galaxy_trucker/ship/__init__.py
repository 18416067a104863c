"""A ship: how it is typed and drawn, and what hits and explosions do to it."""
