#pragma once

#include "memory/forward.h"
#include "memory/params.h"

namespace mos {

// One call of a tool, with what only the host can tell about it.
class ToolCall
{
public:
    ToolCall(const LayerRegistry &all, SessionHeader by, const QJsonObject &given)
        : layers(all), caller(std::move(by)), arguments(given)
    {}
    virtual ~ToolCall() = default;
    Q_DISABLE_COPY_MOVE(ToolCall)

    virtual Result<> checkOwner() = 0;
    // Fails during a pause, or if the arguments are off the record.
    virtual Result<> checkCapturing() = 0;
    // {results, count}, in which what the session has in front of it is marked, so that the agent stops looking for it.
    // Messages come without what they say of a deleted fact.
    virtual Reply listed(QJsonArray results, const QString &name) = 0;

    const LayerRegistry &layers;
    SessionHeader caller; // its session's name may be empty
    Params arguments;     // with secrets masked
};

inline constexpr int slowToolSeconds = 600;
inline const QString trainingGroup = QStringLiteral("training"); // off until the user turns it on
inline const QString hooklessGroup = QStringLiteral("mcp");

struct Tool
{
    // Destroying: it may change or remove what is there. Remote: it calls another machine.
    enum class Effect { Reading, Adding, Destroying, Remote };

    QString name;
    QString group;
    QString description;
    QJsonObject properties;
    QStringList required;
    Reply (*run)(ToolCall &);
    Effect effect = Effect::Destroying;
    int timeoutSeconds = 0; // if it may need longer than a look-up
};

// What a connection gets beyond the everyday tools, unless the user has chosen.
struct ToolNeeds
{
    bool all = false;
    bool fabric = false;
};

template <Reply (*tool)(ToolCall &)>
Reply ownersTool(ToolCall &call)
{
    const auto allowed = call.checkOwner();
    return allowed ? tool(call) : allowed.error();
}

// For one that stores what the agent says.
template <Reply (*tool)(ToolCall &)>
Reply storingTool(ToolCall &call)
{
    const auto capturing = call.checkCapturing();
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

inline Reply listed(ToolCall &call, QJsonArray results, const QString &name = "results")
{
    return call.listed(std::move(results), name);
}

} // namespace mos
