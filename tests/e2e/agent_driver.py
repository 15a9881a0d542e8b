"""Runs conversations through Hermes's Python interface. A program of its own, as Hermes reads its home on import."""

import json
import sys

from hermes_state import SessionDB
from run_agent import AIAgent


def main() -> None:
    job = json.load(sys.stdin)
    for arguments, prompts in job["conversations"]:
        agent = AIAgent(
            base_url=job["url"],
            api_key="test-key",
            provider="custom",
            model="test-model",
            enabled_toolsets=["memory"],
            quiet_mode=True,
            session_db=SessionDB(),
            **arguments,
        )
        history = []
        for prompt in prompts:
            result = agent.run_conversation(prompt, conversation_history=history)
            assert result["final_response"] == job["reply"], result["final_response"]
            history = result["messages"]
        agent.shutdown_memory_provider(history)


if __name__ == "__main__":
    main()
