#pragma once

#include "memory/forward.h"
#include "store/job_queue.h"

namespace mos {

// Where an export of ours goes.
struct ImportTarget
{
    PassageIndex &index;
    const LayerRegistry &layers;
    QString vault; // whose record of curation the export may add to
    Clock clock;
};

// Into an empty home it gives the same memory. In any other it adds what is neither there nor forgotten, and changes
// nothing that is. Safe to repeat.
Result<> importMemory(const QString &path, const ImportTarget &target, RunningJob &job);

} // namespace mos
