#pragma once

#include "layers/sessions/records/message.h"
#include "search/passage_index.h"

namespace mos {

// Cuts what an earlier format stored into today's passages, newest first, while recall goes on answering. A migration
// asks for it by noting in `meta` how far each table must be gone through. Passages that stay the same keep their
// vectors. It also adds the later parts of huge messages.
class Recut
{
public:
    static inline const QString job = QStringLiteral("recut");

    Recut(Store &store, JobQueue &jobs, PassageIndex &index);

    Result<> queueIfDue();

    // In short transactions, between which other writers get their turn.
    Result<> indexHugeMessages(const std::function<bool()> &shouldStop);

private:
    Result<> run(const RunningJob &running);

    Store &m_store;
    JobQueue &m_jobs;
    PassageIndex &m_index;
};

} // namespace mos
