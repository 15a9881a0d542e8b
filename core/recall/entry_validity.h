#pragma once

#include "layers/fabric/records/entry.h"
#include "search/passage.h"
#include "store/database.h"

namespace mos {

// What recall needs to know of a fabric entry.
struct EntryValidity
{
    EntryValidity(Database &db, const std::vector<qint64> &scopeIds, qint64 entryId);

    FabricEntry head; // without its body
    bool isRevised = false;
    std::vector<qint64> messageIds; // that it was taken from
    std::vector<Passage> quoted;    // the parts of those that it quotes or retells
};

// Its reference, or its id alone if that and the mark would not fit a line of the block.
QString labelOf(const FabricEntry &entry = {});

// What its score is multiplied by when `favoured`, which may be empty, is wanted in a field.
double weightFor(const FabricEntry &entry, const QString &fieldName, const QString &favoured);

} // namespace mos
