"""The machinery under the routes: declaring them, reading requests, problems and limits."""
