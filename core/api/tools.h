#pragma once

#include "api/method.h"
#include "memory/tool.h"

namespace mos {

// Those that reach across the layers.
std::vector<Tool> searchTools();
std::vector<Tool> forgetTools();
std::vector<Tool> hooklessTools();
Services &servicesOf(ToolCall &call);

struct Advice;
QJsonObject adviceJson(const Advice &advice);

struct ToolListing
{
    ToolNeeds needs{};
    bool switchedOff = false; // those too, each with `enabled`
    bool overMcp = false;     // with the one that stands in for the agent's own memory tool
    bool hookless = false;    // with the one that stands in for the hooks
};

// What agents are told of our tools: name, description, parameters, group, MCP's annotations, and for a slow one the
// seconds that it may take. One that is not listed can still be called, unless it is for training.
QJsonArray listTools(const Settings &settings, ToolListing listing = {});
// What this memory shows a client to need. `isNew`: it was not connected by version 0.1.
ToolNeeds toolNeeds(Database &db, bool isNew);
bool isTool(const QString &name);

// A tool's failure, an unknown name included, is {error} in its result, where the model can read it.
QJsonObject callTool(Services &services, const SessionHeader &caller, const QString &name,
                     const QJsonObject &arguments);

} // namespace mos
