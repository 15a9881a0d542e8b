#pragma once

#include "api/method.h"
#include "memory/tool.h"

namespace mos {

// Those that reach across the layers.
std::vector<Tool> searchTools();
std::vector<Tool> forgetTools();
std::vector<Tool> hooklessTools();
Services &servicesOf(ToolCall &call);

struct ToolListing
{
    bool switchedOff = false; // those too, each with `enabled`
    bool hookless = false;    // the two for a client that calls no hooks too
};

// What agents are told of our tools: name, description, parameters and group.
QJsonArray listTools(const Settings &settings, ToolListing listing = {});
// For the plugin, which must list them before the host is up: with the setting that each needs, and how long it may
// take.
QJsonArray toolsForPlugin();
bool isTool(const QString &name);

// A tool's failure, an unknown name included, is {error} in its result, where the model can read it.
QJsonObject callTool(Services &services, const SessionHeader &caller, const QString &name,
                     const QJsonObject &arguments);

} // namespace mos
