#pragma once

#include "automation/backup/backup.h"
#include "automation/transfer/memory_export.h"
#include "memory/forward.h"

#include <mutex>

namespace mos {

// Copies of the whole memory, made while it serves. Restoring one needs the host gone: see rpc/host.h.
class BackupService
{
public:
    struct Parts
    {
        const Home &home;
        const Clock &clock;
        const CancellationToken &shutdown;
        CoreEvents &events;
        Settings &settings;
        Store &store;
        JobQueue &jobs;
        const LayerRegistry &layers;
        FactStore &facts;
        FabricScanner &scanner;
        VaultScanner &wiki;
        Forgetter &forgetter;
    };

    explicit BackupService(const Parts &parts);

    // With no folder, into the home's own, where old ones are rotated out.
    Result<Backup> backUp(const QString &folder = {}, Backup::Reason reason = Backup::Reason::Manual);
    [[nodiscard]] std::vector<Backup> list() const;
    Result<> remove(const QString &name);
    // Takes what has been forgotten out of the home's own. One that is damaged is passed over.
    Result<> scrub(const CancellationToken &cancellation);
    // Those that may still have something forgotten.
    QStringList unscrubbed();
    // Hold this while hiding: until that is done, its tombstones look like those of something destroyed.
    [[nodiscard]] std::unique_lock<std::mutex> pauseScrubbing() { return std::unique_lock(m_planning); }
    Result<ExportReport> exportTo(const QString &path);

private:
    Result<Backup> make(const QString &folder, Backup::Reason reason, const CancellationToken &cancellation);
    [[nodiscard]] Result<> checkOutside(const QString &path) const;
    Result<> rememberCopy(const QString &path);

    Parts m_parts;
    std::mutex m_copying;
    std::mutex m_planning;
};

} // namespace mos
