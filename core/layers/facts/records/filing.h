#pragma once

#include "base/scope.h"
#include "layers/facts/records/fact.h"
#include "store/database.h"

// Where a statement belongs, by what it says.
namespace mos {

QString categoryOf(const QString &statement);

// Empty if it is the person's own. `atHand` is the project of the conversation, if any; one that it names comes first.
QString projectOfFact(Database &db, const Scope &scope, const Fact &fact, const QString &atHand);

} // namespace mos
