#include "agents/coding/transcripts.h"

#include "base/clock.h"
#include "text/off_record.h"

#include <QDir>
#include <QJsonArray>

namespace mos {
namespace {

QString joinedTexts(const QJsonValue &content)
{
    QStringList texts = {content.toString()};
    for (const QJsonValue part : content.toArray())
        texts << part["text"].toString();
    texts.removeAll(QString());
    return texts.join('\n');
}

// What Codex showed the user, in its present form or the one before.
std::optional<RawMessage> shownMessage(const QJsonObject &line)
{
    const QJsonValue event = line["type"] == "event_msg" ? line["payload"] : QJsonValue();
    const bool isItem = event["type"] == "item_completed";
    const QString kind = (isItem ? event["item"] : event)["type"].toString();
    const bool isUsers = kind == u"UserMessage" || kind == u"user_message";
    if (!isUsers && kind != u"AgentMessage" && kind != u"agent_message")
        return std::nullopt;
    const QString text = joinedTexts(isItem ? event["item"]["content"] : event["message"]);
    return RawMessage{isUsers ? Role::User : Role::Assistant, isUsers ? typedInPrompt(text) : text, {}};
}

// What the model was sent has much of Codex's own in the user's role, so it counts only where nothing shown is kept.
std::optional<RawMessage> sentMessage(const QJsonObject &line)
{
    const QJsonValue item = line["type"] == "response_item" ? line["payload"] : QJsonValue();
    if (item["type"] != "message" || (item["role"] != "user" && item["role"] != "assistant"))
        return std::nullopt;
    const QString text = joinedTexts(item["content"]);
    return item["role"] == "user" ? RawMessage{Role::User, typedInPrompt(text), {}}
                                  : RawMessage{Role::Assistant, text, {}};
}

std::optional<RawMessage> toolMessage(const QJsonObject &line, QHash<QString, QString> &toolOfCall)
{
    const QJsonValue item = line["type"] == "response_item" ? line["payload"] : QJsonValue();
    const QString kind = item["type"].toString();
    if (kind == u"function_call" || kind == u"custom_tool_call") {
        toolOfCall.insert(item["call_id"].toString(), item["name"].toString());
        return toolCallMessage(item["name"].toString(), item[kind == u"function_call" ? "arguments" : "input"], 0);
    }
    if (kind != u"function_call_output" && kind != u"custom_tool_call_output")
        return std::nullopt;
    const QString tool = toolOfCall.take(item["call_id"].toString());
    return givesOurMemory(tool) ? std::nullopt
                                : std::optional(RawMessage{Role::Tool, joinedTexts(item["output"]), tool});
}

QString turnStartedBy(const QJsonObject &line)
{
    return line["payload"]["type"] == "task_started" ? line["payload"]["turn_id"].toString() : QString();
}

// What the first reading of a file finds.
struct RolloutOutline
{
    void note(const QJsonObject &line)
    {
        const QJsonValue payload = line["payload"];
        hasTurns = hasTurns || !turnStartedBy(line).isEmpty();
        if (const auto message = shownMessage(line)) {
            hasShown = true;
            if (message->role == Role::User)
                standing << prompts++;
        } else if (payload["type"] == "thread_rolled_back") {
            for (int left = payload["num_turns"].toInt(); left > 0 && !standing.isEmpty(); --left)
                rolledBack << standing.takeLast();
        } else if (line["type"] == "session_meta" && !std::exchange(hasMeta, true)) {
            firstOrdinal = payload["history_base"]["end_ordinal_exclusive"].toInteger(0);
            copiedParent = payload["history_base"].isObject() ? QString() : payload["forked_from_id"].toString();
        }
    }

    bool hasShown = false;
    bool hasTurns = false; // whose starts are marked
    bool hasMeta = false;
    qint64 firstOrdinal = 0;
    QString copiedParent; // an older fork starts with a copy of its lines
    int prompts = 0;
    QList<int> standing;
    QSet<int> rolledBack;
};

class CodexTranscripts : public Transcripts
{
protected:
    std::vector<Files> findSessions(const QStringList &paths) override
    {
        QStringList byName = paths;
        std::ranges::stable_sort(byName, {}, [](const QString &path) { return QFileInfo(path).baseName(); });
        std::vector<Files> sessions;
        QHash<QString, size_t> places;
        for (const QString &path : std::as_const(byName)) {
            QJsonObject meta;
            peek(path, [&](const QJsonObject &line) {
                meta = line["type"] == "session_meta" ? line["payload"].toObject() : QJsonObject();
                return !line.isEmpty();
            });
            const QString id = meta.value(u"id").toString();
            if (id.isEmpty() || meta.value(u"source").toObject().contains(u"subagent"))
                continue;
            // An undo goes on in a further file, whose name sorts later.
            if (!places.contains(id)) {
                places.insert(id, sessions.size());
                sessions.push_back({id,
                                    {},
                                    meta.value(u"cwd").toString(),
                                    titlesNear(path).value(id),
                                    timeOf(meta.value(u"timestamp")).value_or(0),
                                    meta.value(u"forked_from_id").toString()});
            }
            sessions[places[id]].paths << path;
        }
        return sessions;
    }

    Result<> readSession(const Files &session) override
    {
        std::vector<RolloutOutline> outlines;
        for (const QString &path : session.paths) {
            if (auto done = survey(path, std::bind_front(&RolloutOutline::note, &outlines.emplace_back())); !done)
                return done;
        }
        QSet<QString> copiedTurns;
        const auto parent = std::ranges::find(sessions(), outlines.front().copiedParent, &Files::id);
        for (const QString &path : parent == sessions().end() ? QStringList() : parent->paths) {
            if (auto done = survey(path, [&](const QJsonObject &line) { copiedTurns << turnStartedBy(line); }); !done)
                return done;
        }
        for (size_t part = 0; part < outlines.size(); ++part) {
            qint64 end = std::numeric_limits<qint64>::max();
            for (size_t later = part + 1; later < outlines.size(); ++later)
                end = std::min(end, outlines[later].firstOrdinal);
            if (auto done =
                    readRollout(session.paths[qsizetype(part)], outlines[part], end, copiedTurns, session.started);
                !done)
                return done;
        }
        return {};
    }

private:
    // The lines from the ordinal `end` on were undone.
    Result<> readRollout(const QString &path, const RolloutOutline &outline, qint64 end,
                         const QSet<QString> &copiedTurns, double time)
    {
        QHash<QString, QString> toolOfCall;
        int prompt = -1;
        bool isCopy = false;
        bool isOffRecord = false;
        return forEachLineOf(path, [&](const QJsonObject &line) {
            time = timeOf(line["timestamp"]).value_or(time);
            if (const QString turn = turnStartedBy(line); !turn.isEmpty()) {
                isCopy = copiedTurns.contains(turn);
                isOffRecord = false;
            }
            const auto spoken = outline.hasShown ? shownMessage(line) : sentMessage(line);
            prompt += spoken && spoken->role == Role::User ? 1 : 0;
            auto message = spoken ? spoken : toolMessage(line, toolOfCall);
            const bool isUndone = outline.rolledBack.contains(prompt) || line["ordinal"].toInteger(-1) >= end;
            if (!message || isCopy || (isUndone && !spoken))
                return Result<>();
            if (message->role == Role::User && isOffRecord) // it is added to a turn that is going on
                message->text.clear();
            isOffRecord = isOffRecord || (outline.hasTurns && message->role == Role::User &&
                                          offRecordIn(message->text) == OffRecord::ThisTurn);
            message->time = time;
            message->undone = isUndone;
            return add(*message);
        });
    }

    // They are in a file of their own, in Codex's home.
    const QHash<QString, QString> &titlesNear(const QString &rollout)
    {
        static const QRegularExpression inHome("/(?:archived_)?sessions/(?:\\d+/)*[^/]*$");
        const QString index = QString(rollout).remove(inHome) + "/session_index.jsonl";
        const bool isRead = m_titles.contains(index);
        QHash<QString, QString> &titles = m_titles[index];
        if (const auto bytes = isRead ? interrupted() : openByteStream(index)) {
            std::ignore = forEachLine(*bytes, [&](const JsonRecord &line) {
                const QJsonObject entry = line.parse().valueOr({});
                titles.insert(entry["id"].toString(), entry["thread_name"].toString());
                return Result<>();
            });
        }
        return titles;
    }

    QHash<QString, QHash<QString, QString>> m_titles;
};

} // namespace

std::unique_ptr<Transcripts> makeCodexTranscripts()
{
    return std::make_unique<CodexTranscripts>();
}

} // namespace mos
