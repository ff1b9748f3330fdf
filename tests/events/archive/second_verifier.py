"""A verifier written from docs/audit.md alone, on the standard library, to hold that page to the truth."""

import hmac
import json
from collections import Counter
from hashlib import sha256

DECK = [rank + suit for suit in "CDHS" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()] + ["JOKER", "JOKER"]  # noqa: SIM905


def below(bound, seed, first, i, command):
    block = hmac.digest(seed, f"{first}:{i}:{command}".encode(), "sha256")
    while int.from_bytes(block, "big") >= 2**256 - 2**256 % bound:
        block = hmac.digest(seed, block, "sha256")
    return int.from_bytes(block, "big") % bound


def chain(archive):
    header, *lines = archive.removesuffix(b"\n").split(b"\n")
    header, events, hashes = json.loads(header), [], [bytes(32)]
    for seq, line in enumerate(lines, 1):
        event = json.loads(line)
        assert event["seq"] == seq
        if "type" in event:
            assert sha256(line[:-151] + b"}").hexdigest() == event["digest"]
            events.append(event)
        hashes.append(sha256(hashes[-1] + bytes.fromhex(event["digest"])).digest())
        assert hashes[-1].hex() == event["hash"]
    assert (len(lines), hashes[-1].hex()) == (header["last_seq"], header["last_hash"])
    return header, events, hashes


def verify(archive):
    """Counts the draws, or fails an assertion."""
    header, events, hashes = chain(archive)
    told = (bytes.fromhex(e["data"]["seed"]) for e in events if e["type"] in ("seed.revealed", "seed.shared"))
    seeds = {sha256(seed).hexdigest(): seed for seed in told}
    counts, seed, piles, step, before, after = Counter(), None, {}, None, {}, {}
    for event in events:
        data = event["data"]
        if event["step"] is not None and event["step"] != step:
            step = event["step"]
            before.setdefault(step, piles)
        for draw in event.get("draws", ()):
            pile = list(piles.get(draw.get("deck"), DECK))
            if "i" not in draw:
                counts["reused" if draw.get("again") else "typed"] += 1
            elif "card" in draw and not header["complete"]:
                counts["unseen_pile"] += 1
            elif seed is None:
                counts["waiting"] += 1
            else:
                place = below(draw.get("sides") or len(pile), seed, event["first"], draw["i"], event["command"])
                assert draw["card"] == pile[place] if "card" in draw else draw["face"] == place + 1
                counts["checked"] += 1
            if "card" in draw and not draw.get("typed") and header["complete"]:
                pile.remove(draw["card"])
                piles = piles | {draw["deck"]: pile}
        match event["type"]:
            case "seed.committed":
                seed = seeds.get(data["commitment"])
            case "session.ended":
                assert hashes[data["closing_seq"]].hex() == data["closing_hash"]
            case "cards.returned":
                piles = piles | {data["deck"]: sorted(piles.get(data["deck"], DECK) + data["cards"], key=DECK.index)}
            case "history.undone":
                after[data["step"]], piles = piles, before[data["step"]]
            case "history.redone":
                piles = after[data["step"]]
    return counts
