#include "layers/facts/learned.h"

#include "layers/facts/records/entities.h"
#include "layers/facts/records/fact_reader.h"
#include "layers/facts/records/intake.h"
#include "layers/sessions/records/session_reader.h"
#include "text/content_terms.h"

namespace mos {
namespace {

constexpr double minShareLeft = 0.6; // of a fact's words, in what is left of its quote

// Tells a fact from another with the same content, such as another project's.
QStringList tombstoneOfRow(Database &db, const Fact &fact, const QString &kind)
{
    return tombstoneOf(db, fact.scopeId, fact.content) +
           QStringList{kind, QString::number(fact.time, 'f', 3), fact.author};
}

// What is left of the quote; nothing if that no longer says the fact.
std::optional<QString> quoteAfter(const MessageCut &cut, const Fact &fact, const QString &quote)
{
    const auto kept = cut.keptOf(quote);
    if (kept == quote)
        return quote;
    const LostWords lost(cut.lostText(), cut.keptText());
    if (fact.origin == Origin::Proposal || lost.areIn(fact.content))
        return std::nullopt;
    if (!kept)
        return without(quote, lost.sentencesIn(quote));
    return ContentTerms(fact.content).shareIn(ContentTerms(*kept)) >= minShareLeft ? kept : std::nullopt;
}

// What the model that wrote the note was shown, and is now forgotten.
LostWords lostBehind(Database &db, const Note &note, const ErasureScope &erasure)
{
    std::set<qint64> ids(note.drawnFrom.begin(), note.drawnFrom.end());
    ids.insert(note.messageId);
    if (std::ranges::none_of(ids,
                             [&](qint64 id) { return erasure.messageIds.contains(id) || erasure.cuts.contains(id); }))
        return {};
    QString lost;
    QString kept;
    for (const qint64 id : ids) {
        if (const auto cut = erasure.cuts.find(id); cut != erasure.cuts.end()) {
            lost += cut->second.lostText() + '\n';
            kept += cut->second.keptText() + '\n';
        } else if (const auto message = findMessage(db, id)) {
            (erasure.messageIds.contains(id) ? lost : kept) += message->text + '\n';
        }
    }
    return {lost, kept};
}

} // namespace

Learned Learned::from(Database &db, const ErasureScope &erasure)
{
    Learned learned;
    learned.findFacts(db, erasure);
    learned.findNotes(db, erasure);
    return learned;
}

void Learned::findFacts(Database &db, const ErasureScope &erasure)
{
    factIds = erasure.factIds;
    if (erasure.holdsText) {
        std::ranges::copy(factIdsMentioning(db, erasure.scopeIds, erasure.holdsText),
                          std::inserter(factIds, factIds.end()));
        nameIds = nameIdsWhere(db, erasure.scopeIds, erasure.holdsText);
    }

    std::set<qint64> touched;
    const auto touch = [&](const std::vector<qint64> &ids) { touched.insert(ids.begin(), ids.end()); };
    for (const SessionSpan &span : erasure.spans)
        touch(factIdsFromSession(db, erasure.scopeIds, span.session));
    for (const qint64 messageId : erasure.messageIds)
        touch(factIdsFromMessage(db, messageId));
    for (const auto &[messageId, cut] : erasure.cuts)
        touch(factIdsFromMessage(db, messageId));
    const auto isInSpan = [&](const FactSource &source) {
        return std::ranges::any_of(erasure.spans, [&](const SessionSpan &span) {
            return source.session == span.session && span.holds(source.time);
        });
    };
    for (const Fact &fact : mos::findFacts(db, {touched.begin(), touched.end()})) {
        const std::vector<FactSource> all = sourcesOf(db, fact.id);
        size_t lost = 0;
        for (FactSource source : all) {
            const auto cut = erasure.cuts.find(source.messageId);
            const auto quote = cut == erasure.cuts.end() ? source.quote : quoteAfter(cut->second, fact, source.quote);
            if (!quote || (source.messageId == 0 ? isInSpan(source) : erasure.messageIds.contains(source.messageId))) {
                ++lost;
                if (source.messageId != 0)
                    sources.emplace_back(fact.id, source.messageId);
            } else if (std::exchange(source.quote, *quote) != *quote) {
                quotes.emplace_back(fact.id, source);
            }
        }
        // An agreement is made of both its turns.
        if (lost == all.size() || (lost > 0 && fact.origin == Origin::Proposal))
            factIds.insert(fact.id);
    }
}

void Learned::findNotes(Database &db, const ErasureScope &erasure)
{
    for (const Note &note : notesWhere(db, [](const Note &) { return true; })) {
        const bool isInScope = erasure.holdsText && std::ranges::count(erasure.scopeIds, note.scopeId) > 0;
        const LostWords lost = lostBehind(db, note, erasure);
        const auto trimmed = [&](const QString &text) {
            const QString rest = without(text, lost.sentencesIn(text));
            return isInScope ? without(rest, sentencesHolding(rest, erasure.holdsText)) : rest;
        };
        const auto cut = erasure.cuts.find(note.messageId);
        Note after = note;
        after.body = trimmed(note.body);
        after.quote =
            trimmed(cut == erasure.cuts.end() ? note.quote : cut->second.keptOf(note.quote).value_or(note.quote));
        if (erasure.noteIds.contains(note.id) || erasure.messageIds.contains(note.messageId) ||
            factIds.contains(note.factId) || trimmed(note.summary) != note.summary ||
            (after.quote.isEmpty() && !note.quote.isEmpty()))
            notes.push_back(note);
        else if (after.body != note.body || after.quote != note.quote)
            trimmedNotes.emplace_back(note, std::move(after));
    }
}

bool Learned::eraseSome(FactEditor &editor, Tombstones &tombstones)
{
    constexpr int factsPerTransaction = 200;
    Database &db = editor.db();
    for (const Note &note : std::exchange(notes, {}))
        eraseNote(db, note.id);
    for (const auto &[before, note] : std::exchange(trimmedNotes, {}))
        db.run("UPDATE notes SET body = ?, quote = ? WHERE id = ?", note.body, note.quote, note.id);
    for (int count = 0; count < factsPerTransaction && !factIds.empty(); ++count) {
        const auto fact = findFact(db, factIds.extract(factIds.begin()).value());
        if (!fact)
            continue;
        const double now = std::max(editor.now(), fact->time); // the clock may have been put back
        for (const QString &content : earlierContents(db, fact->id) + QStringList{fact->content}) {
            tombstones.add(tombstoneOf(db, fact->scopeId, content), now);
            for (const Fact &twin : factsWithContent(db, fact->scopeId, content))
                tombstones.add(tombstoneOfRow(db, twin, twin.id == fact->id ? "row" : "twin"), now);
        }
        editor.destroy(fact->id);
    }
    if (!factIds.empty())
        return true;
    for (const auto &[factId, messageId] : sources)
        editor.removeSource(factId, messageId);
    for (const auto &[factId, source] : quotes)
        db.run("UPDATE fact_sources SET quote = ? WHERE fact_id = ? AND message_id = ?", source.quote, factId,
               source.messageId);
    for (const qint64 id : nameIds)
        eraseName(db, id);
    return false;
}

bool isTombstoned(Database &db, const Fact &fact, Tombstones &unswept, Tombstones &all)
{
    return unswept.forgottenAt(tombstoneOf(db, fact.scopeId, fact.content)) &&
           (unswept.forgottenAt(tombstoneOfRow(db, fact, "row")) || !all.forgottenAt(tombstoneOfRow(db, fact, "twin")));
}

} // namespace mos
