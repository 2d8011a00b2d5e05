"""Says and shows what a link leads to, for the sites that preview links."""
