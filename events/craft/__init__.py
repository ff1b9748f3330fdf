"""The events of Fantasy Craft, and the sheets, entries and settings that they store."""
