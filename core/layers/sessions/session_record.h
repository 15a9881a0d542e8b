#pragma once

#include "layers/sessions/records/session_editor.h"
#include "layers/sessions/records/session_reader.h"
#include "memory/import_progress.h"

#include <QJsonObject>

namespace mos {

// A session in an export: its messages, how far it has been learned from, and what was noted from it.
QJsonObject sessionRecord(Database &db, const Session &session);

// Adds the messages that are neither here nor forgotten. `folderFor` gives the one that its entries will be in.
Result<> importSession(SessionTransaction &transaction, const QJsonObject &record,
                       const std::function<QString(const Scope &)> &folderFor, ImportProgress &progress);

QJsonObject senderJson(const Sender &sender);

} // namespace mos
