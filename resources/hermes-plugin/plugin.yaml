name: memoryos
version: 0.2.0
description: Long-term memory from Memory OS, kept on this machine.
