#pragma once

#include "recall/advice.h"
#include "recall/search.h"
#include "sessions/session_reader.h"

namespace mos {

struct Core;

struct SessionOutline
{
    Session session;
    Message opening;
};

struct Excerpt
{
    Session session;
    std::vector<Message> messages;
};

// Searching and reading what was said, and who may see it.
class SessionService
{
public:
    explicit SessionService(Core &core) : m_core(core) {}

    Result<std::vector<SearchResult>> search(const SearchRequest &request);
    Result<std::vector<Advice>> check(const Scope &scope, const QString &action);
    // The latest sessions that a search without a text would take in.
    Result<std::vector<SessionOutline>> recent(const SearchRequest &request);
    Result<Excerpt> around(const Scope &scope, qint64 messageId, int eachSide);
    // For an agent: some of a message's text, without the sentences that say a fact which has been deleted.
    Result<QString> withoutDeletedFacts(qint64 messageId, const QString &text);

    Result<std::vector<Sender>> senders();
    Result<> setOwner(const QString &user, bool isOwner);
    Result<bool> maySee(const Scope &asking, const Scope &other);

private:
    Core &m_core;
};

} // namespace mos
