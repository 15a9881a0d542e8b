#pragma once

#include "layers/facts/records/fact.h"
#include "store/history.h"
#include "ui/common/page.h"

namespace mos {

// A change that the store keeps in its own history. `work` runs once; undo and redo then replay what it did.
Change storedChange(const QString &description, const std::function<Result<qint64>(FactCurator &)> &work);
Change changeToFacts(const QString &description, const std::vector<qint64> &ids, ChangeKind kind,
                     const std::function<void(Fact &)> &edit);

} // namespace mos
