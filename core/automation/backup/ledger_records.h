#pragma once

#include "store/database.h"

#include <QJsonObject>

namespace mos {

// The parts of an export that are not memories but keep them right: what was forgotten, when capture was paused, and
// which parts of the wiki automation wrote.

using RecordSink = std::function<void(const QJsonObject &)>;

// Tombstones mean something only with the salt and the scopes' marks that they were made with.
QJsonObject ledgerKeys(Database &db);
// A memory that has tombstones keeps its own keys, and knows these beside them.
void adoptLedgerKeys(Database &db, const QJsonObject &keys);
bool hasSaltOf(Database &db, const QJsonObject &keys);

void exportTombstones(Database &db, const RecordSink &sink);
// One that lasts ends at `now`, or with none has no end.
void exportPauses(Database &db, std::optional<double> now, const RecordSink &sink);
void exportCuration(Database &db, const QString &vault, const RecordSink &sink);

bool isLedgerRecord(const QString &kind);
bool isTombstoneRecord(const QJsonObject &record);
// `unswept`: what a tombstone stands for may still be in this database, and must go.
void importLedgerRecord(Database &db, const QString &vault, const QJsonObject &record, bool unswept = false);
// Unless it has changed since.
void removeLedgerRecord(Database &db, const QString &vault, const QJsonObject &record);

} // namespace mos
