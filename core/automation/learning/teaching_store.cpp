#include "automation/learning/teaching_store.h"

#include "automation/learning/grounding.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/facts/records/filing.h"
#include "layers/sessions/records/session_reader.h"
#include "store/tombstones.h"
#include "text/clauses.h"
#include "text/content_terms.h"

namespace mos {
namespace {

constexpr double sameStatementShare = 0.5;

void restorePredecessors(FactEditor &editor, const Fact &fact)
{
    for (const Fact &older : findFacts(editor.db(), predecessorIds(editor.db(), fact.id))) {
        editor.change(older, [&](Fact &restored) {
            restored.state = fact.state == FactState::Superseded ? fact.state : FactState::Current;
            restored.successorId = fact.successorId;
        });
    }
}

// What was learned from these parts of a message was not the user's own claim.
void disown(FactEditor &editor, const Message &message, const std::vector<Borrowed> &parts)
{
    Database &db = editor.db();
    setBorrowed(db, message.id, parts);
    if (parts.front().range.size() == message.text.size())
        editor.takeBackTrust(message.id);
    for (const Fact &fact : findFacts(db, factIdsFromMessage(db, message.id))) {
        const std::vector<FactSource> sources = sourcesOf(db, fact.id);
        const qsizetype begin = message.text.indexOf(sources.front().quote);
        const bool isOwners = fact.pinned || fact.helpful > 0 || !earlierContents(db, fact.id).isEmpty();
        if (!fact.wasExtracted() || !fact.isLive() || isOwners || sources.size() > 1 || begin < 0 ||
            !voiceAt(parts, {begin + sources.front().quote.size() - 1, begin + sources.front().quote.size()}))
            continue;
        Journal journal(ChangeKind::Deleted, Actor::Learning);
        Journal *outer = editor.journal();
        editor.setJournal(outer ? outer : &journal);
        editor.change(fact, [](Fact &dropped) { dropped.doubt = Doubt::Suggestion; });
        restorePredecessors(editor, fact);
        editor.change(findFact(db, fact.id).value_or(fact), [](Fact &dropped) { dropped.state = FactState::Deleted; });
        editor.setJournal(outer);
    }
}

class TeachingStore
{
public:
    TeachingStore(FactEditor &editor, const Session &session, const Teaching &teaching)
        : m_editor(editor), m_db(editor.db()), m_session(session), m_teaching(teaching), m_message(teaching.message),
          m_tombstones(m_db), m_known(findFacts(m_db, factIdsFromMessage(m_db, m_message.id)))
    {}

    void storeProject()
    {
        const bool isForgotten = m_tombstones.holdsPhrase(m_session.scopeId, m_teaching.project, m_message.time);
        if (m_teaching.turnsToProject && !isForgotten)
            setProjectFrom(m_db, m_session.id, m_message.id,
                           ensureProject(m_db, m_session.scopeId, m_teaching.project));
    }

    void store(const Statement &statement)
    {
        FactDraft draft = draftFor(statement.content, statement.quote, Origin::Rules);
        if (mendKnown(draft) || wasForgotten(statement.content))
            return;
        draft.marksChange = statement.marksChange;
        draft.onlyIfCorrects = statement.worth == Statement::Worth::IfItCorrects;
        draft.mayCorrect = !statement.mayBePasted;
        draft.retracts = statement.retracts;
        if (statement.worth != Statement::Worth::Fact) {
            draft.fact.state = FactState::Held;
            draft.fact.doubt = Doubt::Suggestion;
        }
        const qint64 factId = statement.note == NoteKind::Question ? 0 : takeIn(m_editor, draft).factId;
        if (statement.note && !m_teaching.isReread) {
            addNote(m_db, {.scopeId = m_session.scopeId,
                           .messageId = m_message.id,
                           .factId = factId,
                           .kind = *statement.note,
                           .bullet = m_teaching.isLive ? Note::Bullet::Due : Note::Bullet::None,
                           .summary = statement.content,
                           .quote = statement.quote});
        }
    }

    void store(const Agreement &agreement, const Message &reply)
    {
        if (std::ranges::count(m_known, Origin::Proposal, &Fact::origin) > 0 || !findMessage(m_db, reply.id) ||
            wasForgotten(agreement.content))
            return;
        FactDraft draft = draftFor(agreement.content, agreement.assent, Origin::Proposal);
        draft.fact.project = m_teaching.project;
        draft.marksChange = agreement.seeksOther;
        if (const Intake intake = takeIn(m_editor, draft); intake.isNew)
            m_editor.addSource(intake.factId, {reply.id, m_session.header.name, reply.time, agreement.proposal});
    }

private:
    FactDraft draftFor(const QString &content, const QString &quote, Origin origin)
    {
        FactDraft draft = draftFrom(m_session, m_message, quote, origin);
        draft.fact.content = content;
        draft.fact.category = categoryOf(content);
        draft.fact.project = projectOfFact(m_db, m_session.header.scope, draft.fact, m_teaching.project);
        return draft;
    }

    // An earlier reading may have made a fact of it, in fewer words and with no project. Returns whether it did.
    bool mendKnown(const FactDraft &draft)
    {
        const QString &content = draft.fact.content;
        const ContentTerms said(content);
        bool isKnown = false;
        for (const Fact &fact : m_known) {
            const QStringList earlier = earlierContents(m_db, fact.id);
            const ContentTerms theirs(earlier.value(0, fact.content));
            if (std::max(theirs.shareIn(said), said.shareIn(theirs)) < sameStatementShare)
                continue;
            isKnown = true;
            if (!m_teaching.isReread || !fact.wasExtracted() || !fact.isLive() || !earlier.isEmpty() ||
                sourcesOf(m_db, fact.id).size() > 1)
                continue;
            m_editor.change(fact, [&](Fact &mended) {
                mended.project = fact.project.isEmpty() && !fact.pinned ? draft.fact.project : fact.project;
                mended.content = content.startsWith(fact.content + '.') ? content : fact.content;
            });
        }
        return isKnown;
    }

    // Forgetting a fact leaves the other messages that say the same.
    bool wasForgotten(const QString &content)
    {
        if (m_tombstones.isEmpty())
            return false;
        const Clauses clauses(content, {{0, content.size()}});
        QStringList parts = {content};
        for (size_t next = 0; next < clauses.size(); ++next)
            parts << content.sliced(clauses.rangeOf(next, next).begin, clauses.rangeOf(next, next).size());
        return std::ranges::any_of(parts, [&](const QString &part) {
            return m_message.time < m_tombstones.forgottenAt(tombstoneOf(m_db, m_session.scopeId, part)).value_or(0);
        });
    }

    FactEditor &m_editor;
    Database &m_db;
    const Session &m_session;
    const Teaching &m_teaching;
    const Message &m_message;
    Tombstones m_tombstones;
    std::vector<Fact> m_known; // from this message, before
};

// As it was read: a part of it may have been forgotten since.
bool isThere(Database &db, const Message &message)
{
    return !isRetracted(db, message.id) && findMessage(db, message.id).value_or(Message()).text == message.text;
}

} // namespace

void storeTeaching(FactEditor &editor, const Session &session, const Teaching &teaching)
{
    if (!isThere(editor.db(), teaching.message))
        return;
    if (const auto &last = teaching.disowned; last && isThere(editor.db(), *last))
        disown(editor, *last, {{{0, last->text.size()}, teaching.disownedAs}});
    if (!teaching.borrowed.empty())
        disown(editor, teaching.message, teaching.borrowed);
    TeachingStore store(editor, session, teaching);
    store.storeProject();
    if (teaching.agreement && teaching.reply)
        store.store(*teaching.agreement, *teaching.reply);
    for (const Statement &statement : teaching.statements)
        store.store(statement);
}

void unlearnRetracted(FactEditor &editor, qint64 sessionId)
{
    Database &db = editor.db();
    for (const qint64 messageId :
         db.integers("SELECT id FROM messages WHERE session_id = ? AND retracted_at IS NOT NULL", sessionId)) {
        editor.takeBackTrust(messageId);
        db.run("DELETE FROM model_readings WHERE message_id = ?", messageId);
        db.run("DELETE FROM session_projects WHERE session_id = ? AND message_id = ?", sessionId, messageId);
        for (const Fact &fact : findFacts(db, factIdsFromMessage(db, messageId))) {
            editor.removeSource(fact.id, messageId);
            if (fact.origin != Origin::Proposal && (!fact.wasExtracted() || !sourcesOf(db, fact.id).empty()))
                continue;
            restorePredecessors(editor, fact);
            editor.destroy(fact.id);
        }
    }
}

} // namespace mos
