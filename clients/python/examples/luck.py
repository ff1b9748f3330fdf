"""How often each character has succeeded, leaving out what was undone: python luck.py 'LINK'"""

import sys
from collections import defaultdict

from tablelog_client import Table
from tablelog_client.events.ambition import Flipped
from tablelog_client.events.craft import Checked
from tablelog_client.events.shared import Redone, Undone

if len(sys.argv) != 2:
    sys.exit(__doc__)

tries: defaultdict[str, list[tuple[int | None, bool]]] = defaultdict(list)
undone: set[int] = set()

with Table(sys.argv[1]) as table:
    for event in table.history():
        match event.data:
            case Flipped() | Checked() if event.data.success is not None:
                tries[event.data.character].append((event.step, event.data.success))
            case Undone(step=step):
                undone.add(step)
            case Redone(step=step):
                undone.discard(step)

    for id, character in table.view["characters"].items():
        if results := [success for step, success in tries[id] if step not in undone]:
            print(f"{character['name']}: {sum(results)} of {len(results)} ({sum(results) / len(results):.0%})")
