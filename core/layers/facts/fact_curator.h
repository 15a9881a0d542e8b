#pragma once

#include "layers/facts/records/fact.h"
#include "memory/forward.h"
#include "search/passage.h"
#include "store/history.h"
#include <mutex>

namespace mos {

enum class ReviewDecision { Accept, KeepBoth, Reject };

inline const Names<ReviewDecision> reviewDecisionNames = {"accept", "keep_both", "reject"};

// The owner's changes to facts. Each returns the id of a change that can be undone, or 0 if nothing changed.
class FactCurator
{
public:
    struct Parts
    {
        Store &store;
        FactStore &facts;
        EntryWriter &entries;
    };

    explicit FactCurator(const Parts &parts) : m_parts(parts) {}

    // With a scope id of 0, for the owner in the default profile.
    Result<qint64> add(qint64 scopeId, const QString &content);
    Result<qint64> addPinned(const Scope &scope, const QString &project, const QString &content);
    Result<qint64> edit(const std::vector<qint64> &ids, ChangeKind kind, const std::function<void(Fact &)> &edit);
    // A passage of a session becomes a fact for this, so that there is something to trust or to correct.
    Result<qint64> rate(const RecordText &item, bool helpful);
    Result<qint64> correct(const RecordText &item, const QString &content);
    // The facts that the item is or states lose their trust, or are superseded.
    Result<qint64> deny(const RecordText &item, bool wasOnceTrue);
    // Some words of a message become a fact, with that as its source.
    Result<qint64> remember(qint64 messageId, const QString &words);
    // Accepting supersedes the rival.
    Result<qint64> decide(const std::vector<qint64> &ids, ReviewDecision decision);
    Result<qint64> decide(qint64 id, ReviewDecision decision) { return decide(std::vector{id}, decision); }

    // Into the first.
    Result<qint64> merge(const std::vector<qint64> &entityIds);
    // The name becomes an entity of its own, with the facts that use it.
    Result<qint64> split(qint64 nameId);

    Result<> setUndone(qint64 changeId, bool undone);

private:
    Parts m_parts;
    std::mutex m_undoing;
};

} // namespace mos
