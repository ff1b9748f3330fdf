"""Keeps the party's health in a file, for a text source in OBS: python overlay.py 'LINK' party.txt"""

import sys
from pathlib import Path

from tablelog_client import Table

if len(sys.argv) != 3:
    sys.exit(__doc__)
link, file = sys.argv[1], Path(sys.argv[2])

with Table(link) as table:
    for view in table.views():
        lines = [
            f"{who['name']}  {who['hp'] if 'hp' in who else who.get('vitality', '')}"
            for who in view["characters"].values()
            if not who["npc"] and not who["retired"]
        ]
        # Swapped in whole, so that the stream never shows half a file.
        draft = file.with_suffix(".draft")
        draft.write_text("\n".join(lines), encoding="utf-8")
        draft.replace(file)
