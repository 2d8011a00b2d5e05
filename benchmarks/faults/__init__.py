"""The fault run: clients play while servers and Postgres are broken, and then nothing may be missing."""
