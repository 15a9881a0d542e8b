#pragma once

#include "models/session_list_model.h"
#include "ui/common/row_list.h"

namespace mos {

RowList *makeSessionList(SessionListModel *model);

// Where a session took place and with whom.
QString originOf(const Session &session, const QStringList &projects = {});

} // namespace mos
