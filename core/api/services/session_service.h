#pragma once

#include "layers/sessions/records/session_reader.h"
#include "memory/forward.h"
#include "recall/advice.h"
#include "recall/search.h"

namespace mos {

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
    struct Parts
    {
        const Home &home;
        const Clock &clock;
        CoreEvents &events;
        Store &store;
        const Indexes &indexes;
        Recaller &recaller;
        FabricScanner &scanner;
    };

    explicit SessionService(const Parts &parts) : m_parts(parts) {}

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
    Parts m_parts;
};

} // namespace mos
