#pragma once

#include "automation/upkeep/forget_plan.h"
#include "layers/facts/records/fact_editor.h"

// The messages, facts and notes that a plan takes, as records from which they can be put back. They are named by their
// sessions and keys, since a restore may come in between.
namespace mos {

QJsonObject undoRecordsOf(Database &db, const ForgetPlan &plan);
// What has been forgotten since by other means stays out.
Result<> putBack(SessionTransaction &transaction, const QJsonObject &records);

} // namespace mos
