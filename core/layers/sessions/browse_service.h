#pragma once

#include "layers/sessions/records/session_reader.h"
#include "memory/forward.h"
#include "recall/explanation.h"

namespace mos {

struct SessionEntry
{
    Session session;
    QString opening;   // the start of its first message
    int hits = 0;      // passages that hold every word searched for
    QString excerpt{}; // the first of them
    QStringList projects{};
    std::optional<double> rank{}; // in a search, which is not in order of time

    [[nodiscard]] SessionKey key() const { return {rank.value_or(session.lastAt), session.id}; }
};

// What there is to filter by.
struct OriginFacets
{
    QStringList clients;
    QMap<QString, QString> projects; // the label of each name that was given
};

struct SessionFacets
{
    QStringList platforms;
    QStringList profiles;
    std::vector<Sender> senders;
    bool hasSessions = false;
    OriginFacets origins{};
};

struct TurnInjection
{
    qint64 traceId = 0;
    std::vector<Candidate> items;
};

struct Conversation
{
    Session session;
    bool withOwner = false;
    std::vector<Message> messages;
    QHash<qint64, TurnInjection> injections; // by the id of the user's message, while the trace is kept
    QStringList projects{};
};

// What the owner reads in the window. Unlike an agent, the owner sees every scope.
class BrowseService
{
public:
    struct Parts
    {
        Store &store;
        PassageIndex &index;
        const Indexes &indexes;
        TraceLog &traces;
        Recaller &recaller;
    };

    explicit BrowseService(const Parts &parts) : m_parts(parts) {}

    // With `typed`, those that have all of its words in one passage or in the title, or it in their id: those
    // first, and then by their hits.
    Result<std::vector<SessionEntry>> sessions(const SessionFilter &filter, const QString &typed, SessionKey after,
                                               int limit);
    Result<SessionFacets> facets();
    // Those of the traces too.
    Result<OriginFacets> origins();

    Result<Conversation> conversation(qint64 sessionId);
    Result<qint64> sessionOfMessage(qint64 messageId);
    // The one that was said nearest to that time.
    Result<qint64> messageAt(const QString &session, double time);
    Result<> exportMarkdown(qint64 sessionId, const QString &path);

    Result<Explanation> whyNot(const Trace &trace, Source source, qint64 recordId);

private:
    Parts m_parts;
};

} // namespace mos
