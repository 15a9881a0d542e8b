#pragma once

#include "base/names.h"
#include "store/database.h"

#include <QJsonObject>

namespace mos {

// The changes that can be undone, each with the old and new values of what it touched.

enum class Actor { Owner, Agent, Learning, Upkeep };
enum class ChangeKind {
    Added,
    Edited,
    Deleted,
    Restored,
    Rated,
    Reviewed,
    Superseded,
    Merged,
    Split,
    Archived,
    Reflected,
    Relearned
};
enum class RecordKind { Fact, EntityName, Entry };

inline const Names<Actor> actorNames = {"owner", "agent", "learning", "upkeep"};
inline const Names<ChangeKind> changeKindNames = {"added", "edited",   "deleted",    "restored",
                                                  "rated", "reviewed", "superseded", "merged",
                                                  "split", "archived", "reflected",  "relearned"};

struct ChangeEntry
{
    qint64 id = 0;
    double time = 0;
    ChangeKind kind = ChangeKind::Edited;
    Actor actor = Actor::Owner;
    bool undone = false;
};

struct ChangeStep
{
    RecordKind recordKind = RecordKind::Fact;
    qint64 recordId = 0;
    QJsonObject before;
    QJsonObject after;
};

// One change, over any number of transactions. Its row is made with its first step.
class Journal
{
public:
    // With an id, it goes on with that change.
    Journal(ChangeKind kind, Actor actor, qint64 changeId = 0) : m_kind(kind), m_actor(actor), m_changeId(changeId) {}

    // Keeps only the fields that differ, and nothing if none does.
    void record(Database &db, ChangeStep step, double now);
    // 0 if nothing changed.
    [[nodiscard]] qint64 changeId() const { return m_changeId; }

private:
    ChangeKind m_kind;
    Actor m_actor;
    qint64 m_changeId;
};

std::optional<ChangeEntry> findChange(Database &db, qint64 id);
// Newest first.
std::vector<ChangeEntry> changesBefore(Database &db, qint64 id, int limit);
// In the order in which they were made; all of them with no limit.
std::vector<ChangeStep> stepsOf(Database &db, qint64 changeId, int limit = -1);
qint64 countRecords(Database &db, qint64 changeId);
void markUndone(Database &db, qint64 changeId, bool undone);
// The ids of the records that once had a value which matches.
std::vector<qint64> recordsWithPast(Database &db, RecordKind kind, const std::function<bool(const QString &)> &matches);
void eraseHistoryOf(Database &db, RecordKind kind, qint64 recordId);

} // namespace mos
