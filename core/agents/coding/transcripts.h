#pragma once

#include "agents/coding/coding_agent.h"
#include "agents/streams/json_records.h"
#include "layers/sessions/records/history_source.h"

namespace mos {

// A coding agent's files of JSON lines: one of them, or all in a folder. A session is read twice and never held whole,
// since only its end tells what the user took back.
class Transcripts : public HistorySource
{
public:
    // Null if there is none of that agent's at the path.
    static std::unique_ptr<Transcripts> at(const QString &path, const CodingAgent &agent, const QString &profile);

    // The session that this file's was forked from; empty if none.
    static QString parentOf(const CodingAgent &agent, const QString &path);

    [[nodiscard]] qint64 sessionCount() const { return std::ssize(m_sessions); }
    Result<> read(const QJsonObject &cursor, HistorySink &sink) override;

protected:
    struct Files
    {
        QString id; // the session's, as its hooks give it
        QStringList paths;
        QString folder{}; // that the agent worked in
        QString title{};
        double started = 0;
        QString parent{};
        QString firstLine{}; // by its id, if the lines before it are another session's
        QString endLine{};   // likewise for those from it on
    };
    using LineVisitor = std::function<Result<>(const QJsonObject &line)>;

    // The file's first lines, as far as `isEnough` wants them.
    static void peek(const QString &path, const std::function<bool(const QJsonObject &)> &isEnough);
    // For the first reading, which reports nothing.
    Result<> survey(const QString &path, const std::function<void(const QJsonObject &)> &visit);
    Result<> forEachLineOf(const QString &path, const LineVisitor &visit);
    // Before its first message.
    void setTitle(const QString &title) { m_sink->setTitle(title); }
    Result<> add(const RawMessage &message) { return m_sink->add(message); }

    // `paths` are all the files that may be transcripts. Oldest first.
    virtual std::vector<Files> findSessions(const QStringList &paths) = 0;
    virtual Result<> readSession(const Files &session) = 0;
    [[nodiscard]] const std::vector<Files> &sessions() const { return m_sessions; }

private:
    QString m_client;
    QString m_profile;
    std::vector<Files> m_sessions;
    HistorySink *m_sink = nullptr;
    qint64 m_size = 0;
    qint64 m_bytesRead = 0;
};

std::unique_ptr<Transcripts> makeClaudeCodeTranscripts();
std::unique_ptr<Transcripts> makeCodexTranscripts();

} // namespace mos
