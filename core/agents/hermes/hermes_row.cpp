#include "agents/hermes/hermes_row.h"

#include "agents/hermes/hermes_filter.h"
#include "base/clock.h"
#include "base/hash.h"
#include "memory/projects.h"
#include "text/capture_filter.h"
#include "text/content_parts.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QRegularExpression>

namespace mos {
namespace {

bool flag(const QJsonValue &value, bool fallback)
{
    return value.isNull() || value.isUndefined() ? fallback : value.toVariant().toBool();
}

QString platformOf(const QJsonObject &session)
{
    const QString source = session["source"].toString().trimmed().toLower();
    if (source == u"oneshot") // which Hermes calls cli when it tells the plugin
        return "cli";
    return source.isEmpty() ? "unknown" : source;
}

QString userOf(const QJsonObject &session)
{
    return userOfChat(platformOf(session), idText(session["user_id"]), session["chat_type"].toString(),
                      idText(session["chat_id"]));
}

// A subagent started from a chat may carry that chat's platform.
bool isDelegated(const QJsonObject &session)
{
    return platformOf(session) == u"subagent" || session["model_config"].toString().contains(u"\"_delegate_from\"");
}

// After /new a session names the one before as its parent, but has nothing of it.
bool isReset(const QJsonObject &session)
{
    return session["model_config"].toString().contains(u"\"_reset_from\"");
}

// A row that merges others for the model. Those are stored too. Old rows have the JSON encoded twice.
bool isForModelOnly(const QJsonValue &metadata)
{
    static const QRegularExpression mark(R"("model_only\\?":\s*true)");
    return metadata["model_only"].toBool() || metadata.toString().contains(mark);
}

// Hermes gives a kind to what it does not show as an ordinary message. Of those, a user has a say in two.
bool isHermesOwn(const QString &role, const QString &displayKind)
{
    if (role == u"user")
        return !displayKind.isEmpty() && displayKind != u"steer" && displayKind != u"skill_invocation";
    return role == u"assistant" && displayKind == u"failed_turn";
}

QString projectOf(const QJsonObject &session)
{
    const QString root = session["git_repo_root"].toString();
    const QString folder = root.isEmpty() ? session["cwd"].toString() : root;
    return folder.startsWith('/') ? projectNameOf(folder) : QString();
}

} // namespace

QString idText(const QJsonValue &value)
{
    return value.isDouble() ? QString::number(value.toInteger()) : value.toString().trimmed();
}

SessionHeader sessionHeaderOf(const QJsonObject &session, const ProfileChooser &profileFor,
                              const std::function<QJsonObject(const QString &)> &findSession)
{
    constexpr int deepestDelegation = 8;
    QJsonObject origin = session;
    for (int depth = 0; findSession && depth < deepestDelegation && isDelegated(origin) && userOf(origin).isEmpty();
         ++depth) {
        const QString parentId = idText(origin["parent_session_id"]);
        const QJsonObject parent = parentId.isEmpty() ? QJsonObject() : findSession(parentId);
        if (parent.isEmpty())
            break;
        origin = parent;
    }
    return {.scope = {profileFor(session["profile_name"].toString()), userOf(origin)},
            .name = idText(session["id"]),
            .platform = isDelegated(session) ? "subagent" : platformOf(session),
            .title = session["title"].toString(),
            .person = session["display_name"].toString(),
            .project =
                userOf(origin).isEmpty() ? projectOf(session) : QString(), // a gateway's folder is nobody's project
            .parent = isReset(session) ? QString() : idText(session["parent_session_id"]),
            .client = "hermes"};
}

QString copiedParentOf(const SessionHeader &header)
{
    return header.platform == u"subagent" ? QString() : header.parent;
}

Result<HermesRow> HermesRow::fromJson(const QJsonObject &message, std::optional<double> fallbackTime)
{
    static const QStringList roles = {"user", "assistant", "tool", "system", "developer", "session_meta"};
    HermesRow row;
    row.role = message["role"].toString().trimmed().toLower();
    if (!roles.contains(row.role))
        return invalidInput(QObject::tr("its role is missing or unknown"));

    const QJsonValue content = message["content"];
    const auto text = content.isObject() ? argumentsText(content) : textOfContent(content);
    if (!text)
        return invalidInput(QObject::tr("its content is neither text nor a list of parts"));
    row.isSummary = flag(message["_compressed_summary"], false) || holdsCompactionSummary(*text);
    // A summary that we know the marks of may have a real message around it.
    const bool isUnmarkedSummary = row.isSummary && spokenByUser(*text) == text->trimmed();
    if (!isUnmarkedSummary && !isHermesOwn(row.role, message["display_kind"].toString()))
        row.text = *text;
    if (isForModelOnly(message["display_metadata"]))
        row.role = "system";

    const QJsonValue stamp = message["timestamp"];
    const auto time = stamp.isNull() || stamp.isUndefined() ? fallbackTime : timeOf(stamp);
    if (!time)
        return invalidInput(QObject::tr("its timestamp is missing or is not Unix seconds"));
    row.time = *time;

    const QJsonValue calls = message["tool_calls"];
    row.toolCalls = calls.isString() ? QJsonDocument::fromJson(calls.toString().toUtf8()).array() : calls.toArray();
    row.toolCallId = message["tool_call_id"].toString();
    row.toolName = message["tool_name"].toString();
    row.active = flag(message["active"], true);
    row.compacted = flag(message["compacted"], false);
    return row;
}

Result<> HermesRow::send(HistorySink &sink, const SessionHeader &session) const
{
    if (!active && !compacted)
        return role == u"user" || role == u"assistant" ? sink.add({roleNamed(role), text, {}, time, true}) : Result<>();
    if (role == u"user") {
        // In a group the display name is the group's. A summary sits inside a turn, and does not open one.
        const QString author = session.scope.isGroup() ? QString() : session.person;
        const bool onlySummary = isSummary && spokenByUser(text).isEmpty();
        return onlySummary ? Result<>() : sink.add({Role::User, text, author, time});
    }
    if (role == u"tool")
        return givesOurMemory(toolName) ? Result<>() : sink.add({Role::Tool, text, toolName, time});
    if (role != u"assistant")
        return {};

    Result<> sent = text.isEmpty() ? Result<>() : sink.add({Role::Assistant, text, {}, time});
    for (qsizetype i = 0; sent && i < toolCalls.size(); ++i) {
        const QJsonObject call = toolCalls[i].toObject();
        const QJsonObject function = call.contains(u"function") ? call["function"].toObject() : call;
        if (const auto message = toolCallMessage(function["name"].toString(), function["arguments"], time))
            sent = sink.add(*message);
    }
    return sent;
}

// A compaction prunes tool output, but keeps the calls' ids.
void HermesRow::outline(qint64 id, std::vector<RowOutline> &rows) const
{
    QString gist;
    if (role == u"user")
        gist = spokenByUser(text);
    else if (role == u"assistant")
        gist = spokenByAssistant(text);
    else if (role == u"tool")
        gist = toolCallId + ' ' + toolName;
    for (const auto &call : toolCalls)
        gist += ' ' + call.toObject().value(u"id").toString() + '.';
    rows.push_back({id, gist.isEmpty() ? 0 : stableHash(role + gist.simplified()), isSummary, !active, time,
                    !active && !compacted});
}

} // namespace mos
