#include "layers/facts/records/fact_editor.h"

#include "layers/facts/records/assertion.h"
#include "layers/facts/records/entities.h"
#include "layers/facts/records/entity_names.h"
#include "layers/facts/records/fact_keys.h"
#include "layers/facts/records/fact_reader.h"
#include "memory/projects.h"
#include "text/block_format.h"
#include "text/comparable.h"
#include "text/content_terms.h"
#include "text/secrets.h"

#include <QJsonArray>

namespace mos {
namespace {

QString stored(const QString &text)
{
    return maskSecrets(block::withoutBlocks(QString(text).remove(QChar::Null))).trimmed();
}

bool isPublished(const Fact &fact)
{
    return fact.state == FactState::Current || fact.state == FactState::Archived;
}

// What was agreed to is in the assistant's words, and so no instruction of the user's.
FactRole roleOf(const Fact &fact, const StatementKind &kind)
{
    constexpr float minLasting = 1; // surer than for a fact, since it will stand in every system prompt
    if (std::max(kind.rule, kind.vital) <= 0 || kind.lasting < minLasting || fact.origin == Origin::Proposal)
        return FactRole::None;
    return kind.rule > kind.vital ? FactRole::Rule : FactRole::Vital;
}

// The fields that a change may touch.
QJsonObject imageOf(const Fact &fact)
{
    return {{"state", factStateNames[fact.state]},
            {"content", fact.content},
            {"category", fact.category},
            {"tags", fact.tags},
            {"entities", QJsonArray::fromStringList(fact.entities)},
            {"trust", fact.trust},
            {"helpful", fact.helpful},
            {"said_by", saidByNames[fact.saidBy]},
            {"reworded_at", fact.rewordedAt},
            {"successor", fact.successorId},
            {"doubt", doubtNames[fact.doubt]},
            {"rival", fact.rivalId},
            {"pinned", fact.pinned},
            {"hidden", fact.hidden},
            {"project", fact.projectId}};
}

Fact withImage(Fact fact, const QJsonObject &image)
{
    fact.state = factStateNames.read(image["state"].toString());
    fact.content = image["content"].toString();
    fact.category = image["category"].toString();
    fact.tags = image["tags"].toString();
    fact.entities = image["entities"].toVariant().toStringList();
    fact.trust = image["trust"].toDouble();
    fact.helpful = image["helpful"].toInteger();
    fact.saidBy = saidByNames.read(image["said_by"].toString());
    fact.rewordedAt = image["reworded_at"].toDouble();
    fact.successorId = image["successor"].toInteger();
    fact.doubt = doubtNames.read(image["doubt"].toString());
    fact.rivalId = image["rival"].toInteger();
    fact.pinned = image["pinned"].toBool();
    fact.hidden = image["hidden"].toBool();
    fact.projectId = image["project"].toInteger();
    return fact;
}

} // namespace

Result<> checkContent(const QString &content)
{
    if (content.size() > Fact::maxContentLength)
        return invalidInput(QObject::tr("content must be at most %1 characters.").arg(Fact::maxContentLength));
    return stored(content).isEmpty() ? invalidInput(QObject::tr("content is empty.")) : Result<>();
}

Result<> checkNewContent(Database &db, const Fact &fact, const QString &content)
{
    for (const Fact &other : factsWithContent(db, fact.scopeId, stored(content))) {
        if (other.id != fact.id && other.state == FactState::Current && other.author == fact.author &&
            isSameProject(other.project, fact.project) && contentKeyOf(other.content) == contentKeyOf(stored(content)))
            return invalidInput(QObject::tr("Fact %1 has that content already.").arg(other.id));
    }
    return checkContent(content);
}

void countRetrieval(Database &db, qint64 factId, double time)
{
    db.run("UPDATE facts SET retrievals = retrievals + 1, used_at = ? WHERE id = ?", time, factId);
}

Fact FactEditor::insert(Fact fact)
{
    fact.content = stored(fact.content);
    fact.tags = stored(fact.tags);
    fact.entities << entitiesIn(m_db, fact.scopeId, fact.content);
    fact.updatedAt = std::max(fact.updatedAt, fact.time);
    fact.usedAt = fact.usedAt > 0 ? fact.usedAt : m_now;
    // It starts out as deleted, which is also what undoing its making leaves.
    fact.id = m_db.insert("INSERT INTO facts VALUES (NULL, ?, 'deleted', '', 0, ?, 0, '', ?, ?, ?, 0, 0, 0, NULL, 0, "
                          "0, ?, 0, 0, '', '', '', 0, ?, 0, 0, NULL)",
                          fact.scopeId, fact.retrievals, nullIfEmpty(fact.author), originNames[fact.origin], fact.time,
                          contentKeyOf(fact.content), fact.usedAt);
    fact.entities = link(fact);
    fact.trust = tidyTrust(fact.trust);
    fact.projectId = ensureProject(m_db, fact.scopeId, fact.project);
    index(fact);
    Fact absent = fact;
    absent.state = FactState::Deleted;
    absent.doubt = fact.wasExtracted() ? Doubt::Suggestion : fact.doubt;
    return store(absent, fact, {});
}

Fact FactEditor::change(const Fact &fact, const std::function<void(Fact &)> &edit, Reason reason)
{
    Fact after = fact;
    edit(after);
    if (after.tags != fact.tags)
        after.tags = stored(after.tags);
    if (after.content != fact.content) {
        after.content = stored(after.content);
        const ContentTerms was(fact.content);
        const ContentTerms is(after.content);
        if (!was.isWithin(is) || was.negated != is.negated)
            after.rewordedAt = m_now;
        if (after.entities == fact.entities) {
            after.entities.removeIf([&](const QString &name) { return isNamedIn(name, fact.content); });
            after.entities << entitiesIn(m_db, after.scopeId, after.content);
        }
    }
    if (after.project != fact.project)
        after.projectId = ensureProject(m_db, after.scopeId, projectNameOf(after.project));
    if (after.state == FactState::Current && fact.state != after.state && after.doubt == Doubt::Suggestion)
        after.doubt = Doubt::None;
    after.updatedAt = m_now;
    after = store(fact, after, reason);
    if (fact.state == FactState::Current && after.state == FactState::Deleted)
        reopenPredecessors(fact.id);
    return after;
}

// With the correction gone, only the owner can say whether what it corrected is true after all.
void FactEditor::reopenPredecessors(qint64 factId)
{
    for (const Fact &older : findFacts(m_db, predecessorIds(m_db, factId))) {
        Fact reopened = older;
        reopened.state = FactState::Held;
        reopened.doubt = Doubt::Unsure;
        reopened.successorId = reopened.rivalId = 0;
        store(older, reopened, {});
    }
}

Fact FactEditor::store(const Fact &before, Fact after, Reason reason)
{
    after.trust = tidyTrust(after.trust);
    if (after.entities != before.entities)
        after.entities = link(after);
    const bool rewritten =
        after.content != before.content || after.tags != before.tags || after.entities != before.entities;
    if (rewritten)
        index(after);
    m_db.run("UPDATE facts SET state = ?, category = ?, trust = ?, helpful = ?, said_by = ?, updated_at = ?, "
             "reworded_at = ?, successor_id = ?, doubt = ?, rival_id = ?, pinned = ?, hidden = ?, project_id = ? WHERE "
             "id = ?",
             factStateNames[after.state], after.category, after.trust, after.helpful, saidByNames[after.saidBy],
             after.updatedAt, after.rewordedAt, after.successorId, nullIfEmpty(doubtNames[after.doubt]), after.rivalId,
             after.pinned, after.hidden, after.projectId, after.id);
    noteRevision(after);

    if (before.state == FactState::Archived &&
        after.state == FactState::Current) // or the next run would archive it again
        m_db.run("UPDATE facts SET used_at = ? WHERE id = ?", m_now, after.id);
    const bool newVersion =
        after.content != before.content || after.saidBy != before.saidBy || after.state != before.state;
    if (newVersion && isPublished(before))
        m_passages.withdraw(m_db, factSource, after.id);
    if (newVersion)
        publish(after);
    if (after.trust != before.trust)
        logTrustMove(m_db, {after.id, m_now, before.trust, after.trust, reason.cause, reason.messageId});
    if (m_journal)
        m_journal->record(m_db, {RecordKind::Fact, after.id, imageOf(before), imageOf(after)}, m_now);
    return after;
}

void FactEditor::index(const Fact &fact)
{
    const Claim claim(fact.content);
    const Assertion assertion(fact.content);
    setFactKeys(m_db, fact.id, fact.scopeId, assertion.keys(), assertion.marksChange() && fact.saidBy == SaidBy::User);
    m_db.run("UPDATE facts SET content = ?, tags = ?, folded = ?, content_key = ?, topic_key = ?, value_key = ?, "
             "role = ? WHERE id = ?",
             fact.content, fact.tags,
             comparableText((QStringList{fact.content, fact.tags} + fact.entities).join(" | ")),
             contentKeyOf(fact.content), claim.topicKey(), claim.valueKey(),
             nullIfEmpty(factRoleNames[roleOf(fact, assertion.kind())]), fact.id);
}

void FactEditor::noteRevision(const Fact &fact)
{
    if (fact.state != FactState::Superseded && fact.doubt != Doubt::Conflict)
        return;
    for (const qint64 id : {fact.id, fact.successorId, fact.rivalId})
        markAsRevision(m_db, id);
}

void FactEditor::reindex(const Fact &fact)
{
    index(fact);
    noteRevision(fact);
    publish(fact);
}

QStringList FactEditor::link(const Fact &fact)
{
    std::map<qint64, QString> names;
    for (const QString &given : fact.entities) {
        if (const QString name = stored(given).simplified();
            !entityKey(name).isEmpty() && !name.contains(u"[secret]")) {
            const EntityName known = ensureName(m_db, fact.scopeId, name);
            names.emplace(known.id, known.name);
        }
    }
    m_db.run("DELETE FROM fact_entities WHERE fact_id = ?", fact.id);
    QStringList linked;
    for (const auto &[id, name] : names) {
        m_db.run("INSERT INTO fact_entities VALUES (?, ?)", fact.id, id);
        linked << name;
    }
    return linked;
}

void FactEditor::publish(const Fact &fact)
{
    if (!isPublished(fact))
        return;
    AnalyzedText text(fact.content, fact.author, fact.saidBy == SaidBy::User ? Speaker::User : Speaker::Nobody);
    text.statements = text.pieces; // a fact is one by nature
    m_passages.revise(
        m_db,
        {.source = factSource,
         .recordId = fact.id,
         .conversationId = fact.id,
         .partition = partitionOf(fact.scopeId,
                                  fact.state == FactState::Current ? Visibility::Recallable : Visibility::SearchOnly),
         .time = std::max(fact.time, fact.rewordedAt)},
        std::move(text));
}

Fact FactEditor::moveTrust(const Fact &fact, Reason reason)
{
    return change(
        fact,
        [&](Fact &moved) {
            moved.trust = trustAfter(fact.trust, reason.cause);
            moved.helpful += reason.cause == TrustCause::Helpful || reason.cause == TrustCause::OwnerHelpful ? 1 : 0;
        },
        reason);
}

void FactEditor::takeBackTrust(qint64 messageId)
{
    for (const TrustMove &move : takeTrustMoves(m_db, messageId)) {
        if (const auto fact = findFact(m_db, move.factId))
            m_db.run("UPDATE facts SET trust = ? WHERE id = ?", tidyTrust(fact->trust + move.before - move.after),
                     fact->id);
    }
}

void FactEditor::supersede(const Fact &older, qint64 successorId)
{
    change(older, [&](Fact &fact) {
        fact.state = FactState::Superseded;
        fact.successorId = successorId;
    });
    // Its open conflict with a third fact is now its successor's.
    const auto third =
        older.doubt == Doubt::Conflict && older.rivalId != successorId ? findFact(m_db, older.rivalId) : std::nullopt;
    if (const auto successor = findFact(m_db, successorId);
        successor && third && third->state == FactState::Current && successor->doubt == Doubt::None) {
        change(*successor, [&](Fact &fact) {
            fact.doubt = Doubt::Conflict;
            fact.rivalId = third->id;
        });
    }
}

bool FactEditor::addSource(qint64 factId, const FactSource &source)
{
    return m_db.run("INSERT OR IGNORE INTO fact_sources VALUES (?, ?, ?, ?, ?)", factId, source.messageId,
                    source.session, source.time, source.quote) > 0;
}

void FactEditor::removeSource(qint64 factId, qint64 messageId)
{
    m_db.run("DELETE FROM fact_sources WHERE fact_id = ? AND message_id = ?", factId, messageId);
}

void FactEditor::moveName(qint64 nameId, qint64 entityId)
{
    const auto name = findName(m_db, nameId);
    if (name && m_journal)
        m_journal->record(m_db, {RecordKind::EntityName, nameId, {{"entity", name->entityId}}, {{"entity", entityId}}},
                          m_now);
    mos::moveName(m_db, nameId, entityId);
}

bool FactEditor::replay(const ChangeStep &step, bool backwards)
{
    const QJsonObject &from = backwards ? step.after : step.before;
    const QJsonObject &to = backwards ? step.before : step.after;
    if (step.recordKind == RecordKind::EntityName) {
        const qint64 entityId = to["entity"].toInteger();
        moveName(step.recordId, findName(m_db, entityId) ? entityId : step.recordId);
        return true;
    }
    const auto fact = findFact(m_db, step.recordId);
    if (!fact)
        return false;
    QJsonObject image = imageOf(*fact);
    for (const QString field : {"content", "tags", "category", "state"}) {
        if (from.contains(field) && image.value(field) != from[field] && image.value(field) != to[field])
            return false;
    }
    for (const QString &field : to.keys()) {
        // What trust has earned since is kept.
        const bool adds = field == u"trust" || field == u"helpful";
        image[field] = adds ? image[field].toDouble() + to[field].toDouble() - from[field].toDouble() : to[field];
    }
    store(*fact, withImage(*fact, image), {backwards ? TrustCause::Undone : TrustCause::OwnerSet});
    return true;
}

void FactEditor::destroy(qint64 factId)
{
    const Fact fact = findFact(m_db, factId).value_or(Fact());
    if (fact.state == FactState::Current)
        reopenPredecessors(factId);
    // They were said elsewhere, and stand for themselves again.
    for (const Fact &duplicate : findFacts(m_db, mergedIds(m_db, factId))) {
        Fact freed = duplicate;
        freed.state = fact.state;
        freed.successorId = fact.successorId;
        store(duplicate, freed, {});
    }
    m_passages.withdraw(m_db, factSource, factId);
    m_db.run("DELETE FROM fact_entities WHERE fact_id = ?", factId);
    for (const QString &name : fact.entities + earlierEntities(m_db, factId))
        eraseNameIfUnused(m_db, fact.scopeId, name);
    for (const std::string table : {"fact_sources", "trust_moves", "fact_keys"})
        m_db.run("DELETE FROM " + table + " WHERE fact_id = ?", factId);
    m_db.run("DELETE FROM facts WHERE id = ?", factId);
    eraseHistoryOf(m_db, RecordKind::Fact, factId);
}

} // namespace mos
