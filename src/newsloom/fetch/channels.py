"""Mail, chat and webhooks, through Apprise. A channel's address is a secret, and is never shown."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal
from urllib.parse import unquote

from newsloom.errors import InputError, NetworkError

Markup = Literal["html", "markdown", "text"]

_ADDRESS_PARTS = re.compile(r"[^:/@?&=#,\s]{3,}")
# For the heading, its "(2/3)" and the service's own wrapping.
_MARGIN = 300


class Channel:
    def __init__(self, address: str, *, place: str = "the address") -> None:
        """`place` stands for the address in an error."""
        import apprise

        self._service: Any = apprise.Apprise.instantiate(address.strip())
        if self._service is None:
            raise InputError(
                f"{place} to send to is not one that Apprise knows: "
                "write mailtos://user:password@host?to=…, slack://…, feishu://…, "
                "dingtalk://… or wecombot://…"
            )
        parts = _ADDRESS_PARTS.findall(address.partition("://")[2])
        self._secrets = sorted({*parts, *map(unquote, parts)}, key=len, reverse=True)
        self._is_mail = self._service.service_name == "E-Mail"
        self.name = str(self._service.service_name)
        self.markup: Markup = self._service.resolve_format().value
        # A last resort, for one item that is longer than a message.
        self._service.overflow_mode = apprise.OverflowMode("upstream" if self._is_mail else "split")

    def send(self, title: str, blocks: Sequence[str]) -> int:
        """As few messages as the size limit allows, cut between blocks. Returns their number."""
        import apprise

        messages = list(self._packed(blocks, self._size(title)))
        for number, body in enumerate(messages, 1):
            counted = f"{title} ({number}/{len(messages)})" if len(messages) > 1 else title
            result = apprise.Apprise(self._service).notify(body, counted, body_format=self.markup)
            if not result:
                causes = [self._without_secrets(entry.message) for entry in result.logs()]
                sent = f" after {number - 1} of {len(messages)} messages" if number > 1 else ""
                cause = causes[0].rstrip(".") if causes else "no reason was given"
                raise NetworkError(f"{self.name} failed{sent}: {cause}")
        return len(messages)

    def _packed(self, blocks: Sequence[str], title_size: int) -> Iterator[str]:
        room = self._service.body_maxlen - title_size - _MARGIN
        held: list[str] = []
        used = 0
        for block in blocks:
            size = self._size(block + "\n\n")
            if held and used + size > room and not self._is_mail:
                yield "\n\n".join(held)
                held, used = [], 0
            held.append(block)
            used += size
        yield "\n\n".join(held)

    def _size(self, text: str) -> int:
        # Feishu and DingTalk limit the request's bytes, where a Chinese character takes six.
        return len(text.encode() if self._service.maxlen_in_bytes else json.dumps(text))

    def _without_secrets(self, message: str) -> str:
        for secret in self._secrets:
            message = re.sub(re.escape(secret), "…", message, flags=re.IGNORECASE)
        return " ".join(message.split())
