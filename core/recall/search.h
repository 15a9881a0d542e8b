#pragma once

#include "base/scope.h"
#include "layers/sessions/records/message.h"
#include "recall/hybrid_retriever.h"
#include "recall/validity.h"

namespace mos {

struct SearchRequest
{
    Scope scope;
    QString text{};
    std::optional<Source> source{};
    QString platform{}; // only sessions from there
    int limit = 10;
    bool everywhere = false; // for the owner at the window: every scope
    bool asTyped = false;    // the last word may be unfinished
    double since = 0;
    double until = std::numeric_limits<double>::max(); // not included
    QString project{};
};

struct SearchResult
{
    Passage passage;  // the record's best
    double score = 0; // 0 to 1
    std::optional<Session> session;
    std::optional<Fact> fact{};
    Validity::Flaw flaw = Validity::Flaw::None;
    std::optional<FabricEntry> entry{}; // without its body
    std::optional<PageHead> page{};
};

// A deliberate search. It ranks as recall does but has no gate, and it also looks in the archive, tool output and
// automated sessions, which come after a person's words unless they match more of the query.
std::vector<SearchResult> searchPassages(Database &db, const Indexes &indexes, const SearchRequest &request,
                                         double now);

} // namespace mos
