#include "upkeep/learned.h"

#include "facts/entities.h"
#include "facts/fact_reader.h"
#include "facts/intake.h"

namespace mos {

Learned Learned::from(Database &db, const ForgottenMatter &matter)
{
    Learned learned{matter.factIds, {}, {}, {}};

    if (matter.holdsText) {
        std::ranges::copy(factIdsMentioning(db, matter.scopeIds, matter.holdsText),
                          std::inserter(learned.factIds, learned.factIds.end()));
        learned.nameIds = nameIdsWhere(db, matter.scopeIds, matter.holdsText);
    }

    std::vector<qint64> touched;
    for (const SessionSpan &span : matter.spans)
        std::ranges::copy(factIdsFromSession(db, matter.scopeIds, span.session), std::back_inserter(touched));
    for (const qint64 messageId : matter.messageIds)
        std::ranges::copy(factIdsFromMessage(db, messageId), std::back_inserter(touched));
    const auto isForgotten = [&](const FactSource &source) {
        return source.messageId != 0 ? matter.messageIds.contains(source.messageId)
                                     : std::ranges::any_of(matter.spans, [&](const SessionSpan &span) {
                                           return source.session == span.session && span.holds(source.time);
                                       });
    };
    for (const qint64 factId : std::set(touched.begin(), touched.end())) {
        const std::vector<FactSource> sources = sourcesOf(db, factId);
        // An agreement is made of both its turns.
        const bool isAgreement = findFact(db, factId).value_or(Fact()).origin == Origin::Proposal;
        if (isAgreement ? std::ranges::any_of(sources, isForgotten) : std::ranges::all_of(sources, isForgotten))
            learned.factIds.insert(factId);
        for (const FactSource &source : sources) {
            if (source.messageId != 0 && isForgotten(source))
                learned.sources.emplace_back(factId, source.messageId);
        }
    }

    ForgottenMatter withFacts = matter;
    withFacts.factIds = learned.factIds;
    learned.notes = notesFrom(db, withFacts);
    return learned;
}

std::vector<Note> Learned::notesFrom(Database &db, const ForgottenMatter &matter)
{
    return notesWhere(db, [&](const Note &note) {
        return matter.noteIds.contains(note.id) || matter.messageIds.contains(note.messageId) ||
               std::ranges::any_of(note.drawnFrom, [&](qint64 id) { return matter.messageIds.contains(id); }) ||
               matter.factIds.contains(note.factId) ||
               (matter.holdsText && std::ranges::count(matter.scopeIds, note.scopeId) > 0 &&
                matter.holdsText(note.summary + '\n' + note.body + '\n' + note.quote));
    });
}

bool Learned::eraseSome(FactEditor &editor, Tombstones &tombstones)
{
    constexpr int factsPerTransaction = 200;
    Database &db = editor.db();
    for (const Note &note : std::exchange(notes, {}))
        eraseNote(db, note.id);
    for (int count = 0; count < factsPerTransaction && !factIds.empty(); ++count) {
        if (const auto fact = findFact(db, factIds.extract(factIds.begin()).value())) {
            for (const QString &content : earlierContents(db, fact->id) + QStringList{fact->content})
                tombstones.add(tombstoneOf(db, fact->scopeId, content), editor.now());
            editor.destroy(fact->id);
        }
    }
    if (!factIds.empty())
        return true;
    for (const auto &[factId, messageId] : sources)
        editor.removeSource(factId, messageId);
    for (const qint64 id : nameIds)
        eraseName(db, id);
    return false;
}

} // namespace mos
