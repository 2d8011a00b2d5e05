"""Feeds generated files to every parser of ours. Anything but a result or a refusal is a finding."""
