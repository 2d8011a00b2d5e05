"""The web client: plain ES modules and CSS, and the code that reads them for serving."""
