#include "agents/coding/transcripts.h"

#include "base/clock.h"
#include "base/hash.h"
#include "text/off_record.h"

#include <QFileInfo>
#include <QJsonArray>

#include <unordered_map>
#include <unordered_set>

namespace mos {
namespace {

bool isClaudeMessage(const QJsonObject &line)
{
    return (line["type"] == "user" || line["type"] == "assistant") && line["message"].isObject() &&
           line["sessionId"].isString();
}

qint64 lineId(const QJsonValue &uuid)
{
    return uuid.isString() ? stableHash(uuid.toString()) : 0;
}

QStringList textBlocksOf(const QJsonValue &content)
{
    QStringList texts = {content.toString()};
    for (const QJsonValue block : content.toArray())
        texts << (block["type"] == "text" ? block["text"].toString() : QString());
    texts.removeAll(QString());
    return texts;
}

// Nothing for a line that opens no turn. An empty text for a turn that Claude Code opened itself.
std::optional<QString> claudePromptOf(const QJsonObject &line)
{
    // What is typed while it works is kept as an attachment.
    const bool isQueued = line["attachment"]["type"] == "queued_command";
    QStringList texts = textBlocksOf(isQueued ? line["attachment"]["prompt"] : line["message"]["content"]);
    if ((!isQueued && line["type"] != "user") || texts.isEmpty() || line["isMeta"].toBool() ||
        line["isCompactSummary"].toBool())
        return std::nullopt;
    std::ranges::transform(texts, texts.begin(), typedInPrompt);
    texts.removeAll(QString());
    return line["promptSource"] == "system" ? QString() : texts.join('\n');
}

// The lines are a tree. Going back to an earlier prompt starts a new branch, and leaves the old one in the file.
class Branches
{
public:
    void note(const QJsonObject &line)
    {
        const QJsonValue parent = line["parentUuid"].isString() ? line["parentUuid"] : line["logicalParentUuid"];
        const auto found = m_turnOfLine.find(lineId(parent));
        // A line whose parent is missing goes on from the latest turn.
        qint64 turn = found == m_turnOfLine.end() ? m_lastTurn : found->second;
        const qint64 id = lineId(line["uuid"]);
        if (id == 0 || m_turnOfLine.contains(id))
            return;
        if (line["type"] == "user" && !claudePromptOf(line).value_or(QString()).isEmpty()) {
            m_turnBefore[id] = turn;
            turn = m_lastTurn = id;
        }
        m_turnOfLine[id] = turn;
    }

    void finish()
    {
        for (qint64 turn = m_lastTurn; turn != 0;)
            turn = m_turnBefore.extract(turn).mapped();
    }

    // What the first reading did not see is new since, and stands.
    [[nodiscard]] bool isUndone(qint64 id) const
    {
        const auto found = m_turnOfLine.find(id);
        return found != m_turnOfLine.end() && m_turnBefore.contains(found->second);
    }

private:
    std::unordered_map<qint64, qint64> m_turnOfLine;
    std::unordered_map<qint64, qint64> m_turnBefore; // once finished, only of those that are undone
    qint64 m_lastTurn = 0;
};

class ClaudeCodeTranscripts : public Transcripts
{
protected:
    std::vector<Files> findSessions(const QStringList &paths) override
    {
        std::vector<Files> found;
        for (const QString &path : paths) {
            Files session{{}, {path}};
            peek(path, [&](const QJsonObject &line) {
                session.started = session.started != 0 ? session.started : timeOf(line["timestamp"]).value_or(0);
                if (isClaudeMessage(line) && !line["isSidechain"].toBool()) {
                    session.id = line["sessionId"].toString();
                    session.folder = line["cwd"].toString();
                }
                return isClaudeMessage(line);
            });
            // One that was resumed into a new file may begin with lines of the old id.
            static const QRegularExpression uuid(R"(^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$)");
            if (const QString name = QFileInfo(path).baseName(); !session.id.isEmpty() && name.contains(uuid))
                session.id = name;
            if (!session.id.isEmpty())
                found.push_back(session);
        }
        std::ranges::stable_sort(found, {}, [](const Files &session) {
            const QFileInfo file(session.paths.front());
            return std::tuple(file.path(), session.started, file.birthTime(), file.lastModified());
        });
        QSet<QString> ids;
        for (const Files &session : found)
            ids << session.id;
        std::vector<Files> sessions;
        for (const Files &session : found) {
            for (const Files &part : partsOf(session)) {
                if (part.id == session.id || !ids.contains(part.id))
                    sessions.push_back(part);
            }
        }
        return sessions;
    }

    Result<> readSession(const Files &session) override
    {
        Branches branches;
        QMap<int, QString> titles; // the user's own is the last
        Result<> done = noteEarlierLines(session);
        if (done) {
            done = survey(session.paths.front(), [&](const QJsonObject &line) {
                static const QStringList titleKeys = {"summary", "aiTitle", "customTitle"};
                for (int rank = 0; rank < titleKeys.size(); ++rank) {
                    if (line[titleKeys[rank]].isString() && !line.contains(u"uuid"))
                        titles[rank] = line[titleKeys[rank]].toString();
                }
                if (!line["isSidechain"].toBool())
                    branches.note(line);
            });
        }
        if (!done)
            return done;
        branches.finish();
        const bool isCopy = !session.endLine.isEmpty();
        setTitle(titles.isEmpty() || isCopy ? QString() : titles.last());
        double time = session.started;
        QHash<QString, QString> toolOfCall;
        ++m_noted;
        bool isOffRecord = false;
        return forEachLineOf(session.paths.front(), [&, isOwn = ownLinesOf(session)](const QJsonObject &line) {
            const qint64 id = lineId(line["uuid"]);
            time = timeOf(line["timestamp"]).value_or(time);
            if (!isOwn(line) || line["isSidechain"].toBool() || (id != 0 && !m_seen.insert(id).second))
                return Result<>();
            for (RawMessage &message : messagesOf(line, time, toolOfCall)) {
                message.undone = !isCopy && branches.isUndone(id);
                if (message.role == Role::User && isOffRecord && line["type"] == "attachment")
                    message.text.clear(); // it is added to a turn that is going on
                else if (message.role == Role::User && !message.text.isEmpty())
                    isOffRecord = offRecordIn(message.text) == OffRecord::ThisTurn;
                const bool isSpoken = message.role == Role::User || message.role == Role::Assistant;
                if (auto added = isSpoken || !message.undone ? add(message) : Result<>(); !added)
                    return added;
            }
            return Result<>();
        });
    }

private:
    // A fork starts with copies of its ancestors' turns, whose replies name the session that they were given in. They
    // count as that session's, so that they are not doubled, and stay out if it was forgotten.
    static std::vector<Files> partsOf(const Files &session)
    {
        std::vector<Files> parts;
        QString prompt; // the first since the last reply
        const auto begin = [&](const QString &id) {
            Files part = session;
            part.id = id;
            if (!parts.empty()) {
                part.parent = parts.back().id;
                part.firstLine = parts.back().endLine = prompt.isEmpty() ? "none" : prompt;
            }
            parts.push_back(part);
        };
        const auto file = openByteStream(session.paths.front());
        std::ignore = !file ? file.error() : forEachLine(*file, [&](const JsonRecord &record) -> Result<> {
            const QJsonObject line = record.parse().valueOr({});
            if (prompt.isEmpty() && claudePromptOf(line))
                prompt = line["uuid"].toString();
            if (line["type"] != "assistant" || line["message"]["model"] == "<synthetic>")
                return {};
            const QString id = line["requestSessionId"].toString(line["forkedFrom"]["sessionId"].toString(session.id));
            if (id == session.id)
                return interrupted();
            if (parts.empty() || parts.back().id != id)
                begin(id);
            prompt.clear();
            return {};
        });
        begin(session.id);
        return parts;
    }

    // To be asked about each line in turn.
    static std::function<bool(const QJsonObject &)> ownLinesOf(const Files &session)
    {
        return [&session, isOwn = session.firstLine.isEmpty()](const QJsonObject &line) mutable {
            if (const QString id = line["uuid"].toString(); !id.isEmpty())
                isOwn = (isOwn || id == session.firstLine) && id != session.endLine;
            return isOwn;
        };
    }

    // Copies keep their ids, by which they are known in an earlier file of the same folder.
    Result<> noteEarlierLines(const Files &session)
    {
        const QString folder = QFileInfo(session.paths.front()).path();
        if (std::exchange(m_folder, folder) != folder)
            m_seen.clear();
        for (; &sessions()[m_noted] != &session; ++m_noted) {
            const QString &path = sessions()[m_noted].paths.front();
            const auto note = [this, isOwn = ownLinesOf(sessions()[m_noted])](const QJsonObject &line) {
                if (isOwn(line))
                    m_seen.insert(lineId(line["uuid"]));
            };
            if (auto done = QFileInfo(path).path() == folder ? survey(path, note) : Result<>(); !done)
                return done;
        }
        return {};
    }

    static std::vector<RawMessage> messagesOf(const QJsonObject &line, double time, QHash<QString, QString> &toolOfCall)
    {
        std::vector<RawMessage> messages;
        const QJsonValue message = line["message"];
        // An error of the API, or Claude Code's own words, in the model's place.
        const bool isSynthetic = line["isApiErrorMessage"].toBool() || message["model"] == "<synthetic>";
        if (line["type"] == "assistant" && !isSynthetic && message["content"].isString())
            messages.push_back({Role::Assistant, message["content"].toString(), {}, time});
        for (const QJsonValue block :
             isClaudeMessage(line) && !isSynthetic ? message["content"].toArray() : QJsonArray()) {
            if (block["type"] == "text" && line["type"] == "assistant") {
                messages.push_back({Role::Assistant, block["text"].toString(), {}, time});
            } else if (block["type"] == "tool_use") {
                toolOfCall.insert(block["id"].toString(), block["name"].toString());
                if (const auto call = toolCallMessage(block["name"].toString(), block["input"], time))
                    messages.push_back(*call);
            } else if (block["type"] == "tool_result") {
                if (const QString tool = toolOfCall.take(block["tool_use_id"].toString()); !givesOurMemory(tool))
                    messages.push_back({Role::Tool, textBlocksOf(block["content"]).join('\n'), tool, time});
            }
        }
        if (const auto prompt = claudePromptOf(line))
            messages.push_back({Role::User, *prompt, {}, time});
        return messages;
    }

    QString m_folder;
    size_t m_noted = 0; // the sessions before this one have their lines in m_seen, if they are of that folder
    std::unordered_set<qint64> m_seen;
};

} // namespace

std::unique_ptr<Transcripts> makeClaudeCodeTranscripts()
{
    return std::make_unique<ClaudeCodeTranscripts>();
}

} // namespace mos
