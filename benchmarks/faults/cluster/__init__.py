"""The fault run on the three Postgres nodes of `deploy/cluster/`, in a network of its own."""
