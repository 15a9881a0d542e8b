#pragma once

#include "automation/curation/curator.h"
#include "automation/learning/creative_keeper.h"
#include "layers/fabric/records/entry_writer.h"
#include "layers/sessions/records/message.h"
#include "recall/trace_log.h"

namespace mos {

// Masks in all that is stored the secrets that earlier rules let through. It is due whenever the rules have changed, or
// a session has called something a secret that it had stored in clear.
class Remask
{
public:
    static inline const QString job = QStringLiteral("remask");

    struct Parts
    {
        Store &store;
        JobQueue &jobs;
        PassageIndex &index;
        TraceLog &traces;
        CreativeKeeper &creative;
        FabricScanner &fabric;
        EntryWriter &entries;
        VaultScanner &wiki;
        Curator &curator;
    };

    Remask(const Parts &parts, Clock clock) : m_parts(parts), m_clock(std::move(clock)) {}

    // Stands for today's rules.
    static qint64 version();
    // An empty memory has nothing to go through, and is marked as done.
    Result<bool> isDue();
    Result<> queueIfDue();
    // Goes on from where it was stopped. Returns whether any secret was found.
    Result<bool> run(const CancellationToken &cancellation);

private:
    Result<> maskSession(const Session &session, bool hasLateSecret);
    Result<> maskFacts();
    Result<> maskEntries();
    Result<> maskWiki();
    Result<> dropTraces(const std::function<bool(const Trace &)> &matches);

    Parts m_parts;
    Clock m_clock;
    std::mutex m_running;
};

} // namespace mos
