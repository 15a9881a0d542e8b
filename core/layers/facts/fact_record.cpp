#include "layers/facts/fact_record.h"

#include "automation/learning/notes.h"
#include "base/clock.h"
#include "layers/facts/records/fact_keys.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/facts/records/intake.h"
#include "layers/sessions/records/session_editor.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/export_format.h"
#include "memory/projects.h"
#include "store/scopes.h"
#include "text/secrets.h"

#include <QJsonArray>

namespace mos {

namespace {

Result<Fact> factIn(const QJsonObject &record)
{
    const auto time = timeOf(record["timestamp"]);
    const auto state = factStateNames.find(record["state"].toString(factStateNames[FactState::Current]));
    const QString category = record["category"].toString();
    if (!time)
        return invalidInput(QObject::tr("its timestamp is neither Unix seconds nor an ISO 8601 date"));
    if (!state || !checkContent(record["content"].toString()))
        return invalidInput(QObject::tr("its state is unknown, or its content is empty or too long"));
    return Fact{.state = *state,
                .content = maskSecrets(record["content"].toString()),
                .category = category::all.contains(category) ? category : category::general,
                .tags = record["tags"].toString(),
                .entities = record["entities"].toVariant().toStringList(),
                .trust = record["trust"].toDouble(Fact::firstTrust),
                .retrievals = record["retrievals"].toInt(),
                .helpful = record["helpful"].toInt(),
                .saidBy = saidByNames.read(record["said_by"].toString()),
                .author = record["author"].toString(),
                .origin = originNames.find(record["origin"].toString()).value_or(Origin::Import),
                .time = *time,
                .updatedAt = timeOf(record["updated_at"]).value_or(0),
                .rewordedAt = timeOf(record["reworded_at"]).value_or(0),
                .doubt = doubtNames.read(record["doubt"].toString()),
                .pinned = record["pinned"].toBool(),
                .usedAt = timeOf(record["used_at"]).value_or(0),
                .project = projectNameOf(record["project"].toString()),
                .hidden = record["hidden"].toBool()};
}

// Without those whose message is not here.
std::vector<FactSource> sourcesIn(Database &db, Tombstones &tombstones, const QJsonObject &record)
{
    std::vector<FactSource> sources;
    for (const auto &value : record["sources"].toArray()) {
        const QJsonObject given = value.toObject();
        FactSource source{0, given["session_id"].toString(), timeOf(given["timestamp"]).value_or(0),
                          maskSecrets(given["quote"].toString())};
        for (const qint64 sessionId :
             sessionIdsNamed(db, visibleScopeIds(db, exported::scopeOf(record)), source.session))
            source.messageId =
                db.integer("SELECT id FROM messages WHERE session_id = ? AND match_key = ? ORDER BY abs(time - ?)",
                           sessionId, given["message_key"].toString().toLongLong(), source.time)
                    .value_or(source.messageId);
        // The message may have lost a part of it since.
        if (const auto message = findMessage(db, source.messageId); message && !message->text.contains(source.quote)) {
            const auto isLost = [&](const QString &sentence) { return !message->text.contains(sentence); };
            if (!tombstones.isEmpty())
                source.quote = without(source.quote, sentencesWhere(source.quote, isLost));
        }
        if (source.messageId != 0 || !given.contains(u"message_key"))
            sources.push_back(source);
    }
    return sources;
}

} // namespace

QJsonObject factRecord(Database &db, const Fact &fact)
{
    QJsonArray sources;
    QStringList notes;
    for (const FactSource &source : sourcesOf(db, fact.id)) {
        QJsonObject record{{"session_id", source.session}, {"timestamp", source.time}, {"quote", source.quote}};
        if (const auto message = findMessage(db, source.messageId))
            record["message_key"] = QString::number(message->matchKey);
        sources.append(record);
        notes << summariesTiedTo(db, source.messageId, fact.id);
    }
    QJsonArray moves;
    for (const TrustMove &move : trustMovesOf(db, fact.id))
        moves.append(QJsonObject{{"timestamp", move.time},
                                 {"from", move.before},
                                 {"to", move.after},
                                 {"cause", trustCauseNames[move.cause]}});
    return exported::inScope({{"record", "fact"},
                              {"id", fact.id},
                              {"state", factStateNames[fact.state]},
                              {"content", fact.content},
                              {"category", fact.category},
                              {"tags", fact.tags},
                              {"entities", QJsonArray::fromStringList(fact.entities)},
                              {"trust", fact.trust},
                              {"retrievals", fact.retrievals},
                              {"helpful", fact.helpful},
                              {"said_by", saidByNames[fact.saidBy]},
                              {"author", fact.author},
                              {"origin", originNames[fact.origin]},
                              {"timestamp", fact.time},
                              {"updated_at", fact.updatedAt},
                              {"reworded_at", fact.rewordedAt},
                              {"used_at", fact.usedAt},
                              {"successor", fact.successorId},
                              {"doubt", doubtNames[fact.doubt]},
                              {"rival", fact.rivalId},
                              {"pinned", fact.pinned},
                              {"hidden", fact.hidden},
                              {"project", givenNameOfProject(db, fact.projectId)},
                              {"sources", sources},
                              {"notes", QJsonArray::fromStringList(notes)},
                              {"trust_log", moves}},
                             scopeWithId(db, fact.scopeId));
}

Result<> FactRecordImport::add(FactEditor &editor, Tombstones &tombstones, const QJsonObject &record,
                               ImportProgress &progress)
{
    auto fact = factIn(record);
    if (!fact || exported::scopeOf(record).profile.isEmpty())
        return fact ? invalidInput(QObject::tr("its profile is empty")) : fact.error();
    Database &db = editor.db();
    const Scope scope = exported::scopeOf(record);
    fact->scopeId = reserveScopeId(db, scope);
    for (const Fact &other : factsWithContent(db, fact->scopeId, fact->content)) {
        if (other.author == fact->author &&
            (std::abs(other.time - fact->time) < 0.01 ||
             (other.isLive() && !m_added.contains(other.id) && isSameProject(other.project, fact->project)))) {
            fact->id = other.id;
            ++progress.knownFacts;
            break;
        }
    }
    if (fact->id == 0) {
        const std::vector<FactSource> sources = sourcesIn(db, tombstones, record);
        const auto isForgotten = [&](const QStringList &identity) {
            return fact->time <= tombstones.forgottenAt(identity).value_or(-1);
        };
        if (isForgotten(tombstoneOf(db, fact->scopeId, fact->content)) || isForgotten(tombstoneOfSender(scope.user)) ||
            (sources.empty() && !record["sources"].toArray().isEmpty()) ||
            tombstones.holdsPhrase(fact->scopeId,
                                   (QStringList{fact->content, fact->tags, fact->project} + fact->entities).join('\n'),
                                   fact->time))
            return {};
        ensureScopeId(db, scope);
        fact->id = editor.insert(*fact).id;
        m_added.insert(fact->id);
        ++progress.facts;
        for (const FactSource &source : sources) {
            editor.addSource(fact->id, source);
            for (const QString &summary : record["notes"].toVariant().toStringList())
                tieNoteToFact(db, source.messageId, summary, fact->id);
        }
        for (const auto &value : record["trust_log"].toArray()) {
            const QJsonObject move = value.toObject();
            logTrustMove(db, {fact->id, timeOf(move["timestamp"]).value_or(0), move["from"].toDouble(),
                              move["to"].toDouble(), trustCauseNames.read(move["cause"].toString())});
        }
    }
    m_ids[record["id"].toInteger(-1)] = fact->id;
    if (record["successor"].toInteger() != 0 || record["rival"].toInteger() != 0)
        m_links.push_back({fact->id, record["successor"].toInteger(), record["rival"].toInteger()});
    return {};
}

void FactRecordImport::link(Database &db)
{
    for (const auto &[factId, successor, rival] : m_links) {
        db.run(
            "UPDATE facts SET successor_id = ? WHERE id = ? AND successor_id = 0 AND state IN ('superseded', 'merged')",
            m_ids[successor], factId);
        db.run("UPDATE facts SET rival_id = ? WHERE id = ? AND rival_id = 0 AND doubt IS NOT NULL", m_ids[rival],
               factId);
        for (const qint64 id : {factId, m_ids[successor], m_ids[rival]})
            markAsRevision(db, id);
    }
}

} // namespace mos
