"""Memory OS as a Hermes memory provider.

Hermes finds providers by scanning the start of this file for the word MemoryProvider.
"""

from typing import Any

from .provider import MemoryOSProvider


def register(ctx: Any) -> None:
    """Hand Hermes a new provider. It asks once for each agent."""
    ctx.register_memory_provider(MemoryOSProvider())
