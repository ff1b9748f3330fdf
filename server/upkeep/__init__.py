"""A host's chores: backing up, restoring, and finding out what is wrong."""
