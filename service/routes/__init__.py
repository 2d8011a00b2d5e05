"""The routes. Each module here exposes its own as `ROUTES`, and is served by being here."""
