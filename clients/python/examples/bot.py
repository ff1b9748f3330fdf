"""A bot that answers `!who` in the chat. Run it with a player's link: python bot.py 'LINK'"""

import asyncio
import sys

from tablelog_client import AsyncTable
from tablelog_client.events.shared import ChatSaid


async def main(link: str) -> None:
    async with AsyncTable(link) as table:
        print(f"Listening at {table.view['campaign']['name']}.", flush=True)
        async for event in table.events(types=["chat.said"]):
            match event.data:
                case ChatSaid(text="!who", to=None):
                    party = [who["name"] for who in table.view["characters"].values() if not who["npc"]]
                    # An id made from the question: even two copies of this bot answer it once.
                    await table.send("chat.say", id=f"who-{event.seq}", text=f"The party: {', '.join(party)}.")


if len(sys.argv) != 2:
    sys.exit(__doc__)
asyncio.run(main(sys.argv[1]))
