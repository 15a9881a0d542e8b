#pragma once

#include "automation/learning/notes.h"
#include "base/scope.h"
#include "layers/facts/records/fact_editor.h"
#include "layers/sessions/records/session_tombstones.h"

#include <set>

namespace mos {

// A time in a session, in which its agent may have called tools.
struct SessionSpan
{
    [[nodiscard]] bool holds(double time) const { return time > from && time <= until; }

    QString session;
    double from = 0;
    double until = std::numeric_limits<double>::max();
};

// What is being forgotten, as far as facts, notes and entries can have come from it.
struct ErasureScope
{
    std::vector<qint64> scopeIds;
    std::set<qint64> messageIds{};
    std::set<qint64> factIds{};
    std::vector<SessionSpan> spans{}; // what the agent stored then goes too
    std::function<bool(const QString &)> holdsText{};
    std::vector<Scope> scopes{}; // as scopeIds, and those that have no id yet
    QString entryRef{};
    std::set<qint64> noteIds{};
    QStringList users{};                 // senders, of whom all goes
    std::map<qint64, MessageCut> cuts{}; // by the message's id
    QStringList slugs{};                 // of the forgotten texts, as a file's name would have them
};

// The facts, notes and names that go with it.
struct Learned
{
    static Learned from(Database &db, const ErasureScope &erasure);
    // Erases one batch. Returns true while more remains.
    bool eraseSome(FactEditor &editor, Tombstones &tombstones);

    std::set<qint64> factIds;
    std::vector<std::pair<qint64, qint64>> sources;    // fact and message, of facts that were also said elsewhere
    std::vector<std::pair<qint64, FactSource>> quotes; // that lose a part, by their fact
    std::vector<Note> notes;
    std::vector<std::pair<Note, Note>> trimmedNotes; // as they are, and as they will be
    std::vector<qint64> nameIds;

private:
    void findFacts(Database &db, const ErasureScope &erasure);
    void findNotes(Database &db, const ErasureScope &erasure);
};

// Whether an older database's fact is one that the unswept tombstones stand for.
bool isTombstoned(Database &db, const Fact &fact, Tombstones &unswept, Tombstones &all);

} // namespace mos
