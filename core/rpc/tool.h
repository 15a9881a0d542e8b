#pragma once

#include "rpc/method.h"

namespace mos {

struct ToolCall
{
    Services &services;
    SessionHeader caller; // its session's name may be empty
    Params arguments;
    QString said{}; // all the texts among them
};

inline constexpr int slowToolSeconds = 600;
inline const QString trainingGroup = QStringLiteral("training"); // off until the user turns it on
inline const QString hooklessGroup = QStringLiteral("mcp");

struct Tool
{
    QString name;
    QString group;
    QString description;
    QJsonObject properties;
    QStringList required;
    Reply (*run)(ToolCall &);
    int timeoutSeconds = 0; // if it may need longer than a look-up
};

std::vector<Tool> searchTools();
std::vector<Tool> forgetTools();
std::vector<Tool> factTools();
std::vector<Tool> fabricTools();
std::vector<Tool> trainingTools();
std::vector<Tool> wikiTools();
std::vector<Tool> hooklessTools();

template <Reply (*tool)(ToolCall &)>
Reply ownersTool(ToolCall &call)
{
    const auto allowed = checkOwner(call.services, call.caller.scope);
    return allowed ? tool(call) : allowed.error();
}

// For one that stores what the agent says.
template <Reply (*tool)(ToolCall &)>
Reply storingTool(ToolCall &call)
{
    const auto capturing = call.services.hooks().checkCapturing(call.caller, call.said);
    return capturing ? tool(call) : capturing.error();
}

inline QJsonObject property(const QString &type, const QString &description)
{
    return {{"type", type}, {"description", description}};
}

inline QJsonObject choiceOf(const QStringList &values)
{
    return {{"type", "string"}, {"enum", QJsonArray::fromStringList(values)}};
}

inline double roundedScore(double score)
{
    return std::round(score * 1000) / 1000;
}

inline QJsonObject countsJson(const QMap<QString, int> &counts)
{
    QJsonObject object;
    for (auto each = counts.begin(); each != counts.end(); ++each)
        object[each.key()] = each.value();
    return object;
}

QJsonObject factJson(const Fact &fact);
// For the agent, what became of a fact that it added. Empty if it was simply stored.
QString noteOnAdding(const FactDetail &added);
// {results, count}, in which what the session has in front of it is marked, so that the agent stops looking for it.
// Messages come without what they say of a deleted fact.
Reply listed(ToolCall &call, QJsonArray results, const QString &name = "results");

} // namespace mos
