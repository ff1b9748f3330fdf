"""Campaigns in memory: deciding, committing and publishing their commands, and keeping up with other servers."""
