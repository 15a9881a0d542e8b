#pragma once

#include "memory/forward.h"
#include "memory/import_progress.h"

namespace mos {

class ForgetService;

// Imports run as jobs, so that they carry on in whichever host comes next.
class ImportService
{
public:
    struct Parts
    {
        const Home &home;
        const Clock &clock;
        CoreEvents &events;
        Store &store;
        JobQueue &jobs;
        PassageIndex &index;
        const LayerRegistry &layers;
        const AgentRegistry &agents;
        FabricScanner &scanner;
        VaultScanner &wiki;
        Recut &recut;
    };

    ImportService(const Parts &parts, ForgetService &forgetting);

    // Tells the kind by content, and refuses any other with nothing changed. `profile` may be empty.
    Result<StartedImport> start(const QString &path, const QString &profile = {});
    Result<std::vector<StartedImport>> pending();
    Result<ImportProgress> progress(qint64 id);
    Result<> cancel(qint64 id);

private:
    // `kind` is fabric or memory.
    Result<StartedImport> startWhole(const QString &path, const char *kind);
    Result<> run(RunningJob &job);

    Parts m_parts;
    ForgetService &m_forgetting;
};

} // namespace mos
