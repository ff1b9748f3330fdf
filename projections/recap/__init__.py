"""A session retold for one seat."""
