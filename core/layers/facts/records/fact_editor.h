#pragma once

#include "layers/facts/records/fact.h"
#include "layers/facts/records/trust.h"
#include "search/passage_table.h"
#include "store/history.h"

namespace mos {

// Changes facts within one transaction, and keeps their passages, entities, trust log and history in step.
class FactEditor
{
public:
    struct Reason
    {
        TrustCause cause = TrustCause::OwnerSet;
        qint64 messageId = 0;
    };

    FactEditor(Database &database, PassageBatch &passages, double now)
        : m_db(database), m_passages(passages), m_now(now)
    {}

    [[nodiscard]] Database &db() const { return m_db; }
    [[nodiscard]] PassageBatch &passages() const { return m_passages; }
    [[nodiscard]] double now() const { return m_now; }
    // With a journal, what follows can be undone.
    void setJournal(Journal *journal) { m_journal = journal; }
    [[nodiscard]] Journal *journal() const { return m_journal; }

    // Masks secrets, and adds the entities that the content names. Returns it as it was stored.
    Fact insert(Fact fact);
    // `reason` is for the log, if the trust changes. A new content brings its own entities.
    Fact change(const Fact &fact, const std::function<void(Fact &)> &edit, Reason reason);
    Fact change(const Fact &fact, const std::function<void(Fact &)> &edit) { return change(fact, edit, {}); }
    // By the cause's own step.
    Fact moveTrust(const Fact &fact, Reason reason);
    // Takes back the moves that a message caused, as if they had never been made.
    void takeBackTrust(qint64 messageId);
    void supersede(const Fact &older, qint64 successorId);
    // False if the fact has that source already.
    bool addSource(qint64 factId, const FactSource &source);
    void removeSource(qint64 factId, qint64 messageId);
    void moveName(qint64 nameId, qint64 entityId);

    // Sets what a step changed back to its old values, or to its new ones again. False if a later change is in the way.
    bool replay(const ChangeStep &step, bool backwards);
    // With all that came from it.
    void destroy(qint64 factId);
    // Gives it the keys, role and passages that it would get today, keeping the passages that are the same.
    void reindex(const Fact &fact);

private:
    Fact store(const Fact &before, Fact after, Reason reason);
    void index(const Fact &fact);
    void noteRevision(const Fact &fact);
    void publish(const Fact &fact);
    QStringList link(const Fact &fact);
    void reopenPredecessors(qint64 factId);

    Database &m_db;
    PassageBatch &m_passages;
    double m_now;
    Journal *m_journal = nullptr;
};

// An error that names what is wrong with a fact's content, if anything is.
Result<> checkContent(const QString &content);
// The same for an edit, which must not make a second copy of another fact.
Result<> checkNewContent(Database &db, const Fact &fact, const QString &content);
// Counts an injection. It needs no editor, since it changes nothing that is indexed or can be undone.
void countRetrieval(Database &db, qint64 factId, double time);

} // namespace mos
