"""The work of each command that is not a build."""
