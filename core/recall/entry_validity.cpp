#include "recall/entry_validity.h"

#include "layers/fabric/records/entry_table.h"
#include "layers/sessions/records/message.h"
#include "text/block_format.h"
#include "text/content_terms.h"
#include "text/splitting.h"
#include "text/unicode.h"

namespace mos {

namespace {

// Those with a sentence that the note has word for word, or else the one that is most like it.
std::vector<Passage> quotedParts(std::vector<Passage> parts, const QString &note)
{
    constexpr qsizetype minQuoteLength = 16;
    if (parts.size() < 2)
        return parts;
    const ContentTerms said(note);
    const Passage likest =
        std::ranges::max(parts, {}, [&](const Passage &part) { return ContentTerms(part.text).countIn(said); });
    std::erase_if(parts, [&](const Passage &part) {
        return std::ranges::none_of(splitSentences(part.text, part.text.size()), [&](QStringView sentence) {
            return sentence.size() >= minQuoteLength && note.contains(sentence);
        });
    });
    return parts.empty() ? std::vector{likest} : parts;
}

} // namespace

EntryValidity::EntryValidity(Database &db, const std::vector<qint64> &scopeIds, qint64 entryId)
    : head(findEntryHead(db, entryId).value_or(FabricEntry())),
      isRevised(
          db.integer(
                "SELECT 1 FROM entries WHERE revises = ? AND id != ? AND +scope_id IN (SELECT value FROM json_each(?))",
                head.ref(), entryId, idList(scopeIds))
              .has_value()),
      messageIds(quotedMessageIds(db, head.ref()))
{
    const QString body = messageIds.empty() ? QString() : findEntry(db, entryId).value_or(FabricEntry()).body;
    for (const qint64 id : messageIds)
        std::ranges::move(quotedParts(passagesOf(db, sessionSource, id), body), std::back_inserter(quoted));
}

QString labelOf(const FabricEntry &entry)
{
    return !entry.agent().isEmpty() && entry.ref().size() <= block::maxLabelLength
               ? entry.ref()
               : safeLeft(entry.key(), block::maxLabelLength).toString();
}

double weightFor(const FabricEntry &entry, const QString &fieldName, const QString &favoured)
{
    constexpr double favouredWeight = 1.25;
    return !favoured.isEmpty() && entry.value(fieldName).compare(favoured, Qt::CaseInsensitive) == 0 ? favouredWeight
                                                                                                     : 1;
}

} // namespace mos
