"""The read models. Each module here exposes one as `MODEL`, and is kept up to date by being here."""
