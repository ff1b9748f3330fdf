"""The formats that a webhook can take."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from tablelog.events.chain import Sealed
from tablelog.events.store.webhooks import Hook
from tablelog.server.webhooks import cloud_events, discord
from tablelog.server.webhooks.posting import Message, Outcome, Reply, judge

FormatName: TypeAlias = Literal["cloudevents", "discord"]


@dataclass(frozen=True)
class Format:
    """`message` gets one event, or with `by_command` those of one command. It gives None if there is nothing to say."""

    by_command: bool
    message: Callable[[Hook, str, list[Sealed]], Message | None]
    trial: Callable[[Hook, str], Message]
    judge: Callable[[Reply], Outcome]


FORMATS: dict[str, Format] = {
    "cloudevents": Format(False, cloud_events.message, cloud_events.trial, judge),
    "discord": Format(True, discord.message, discord.trial, discord.judge),
}
