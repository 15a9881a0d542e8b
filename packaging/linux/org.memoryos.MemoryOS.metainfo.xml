<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.memoryos.MemoryOS</id>
  <name>Memory OS</name>
  <summary>See and correct what your agents remember</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Memory OS is a long-term memory for Hermes Agent, Claude Code, Codex, Gemini CLI and MCP clients. It stores
      conversations, learns facts that earn or lose trust, keeps notes and a wiki, and gives the model what bears on
      each new prompt.
    </p>
    <p>
      The window shows every conversation, fact and injection with its reasons, and lets you edit or forget them. It
      runs on your machine, with any chat model or none.
    </p>
  </description>
  <launchable type="desktop-id">memory-os.desktop</launchable>
  <provides>
    <binary>memory-os</binary>
    <binary>memoryctl</binary>
  </provides>
  <releases>
    <release version="0.2.0" date="2027-01-04"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
