#pragma once

#include "transfer/import_progress.h"

namespace mos {

struct Core;
class ForgetService;

struct StartedImport
{
    qint64 id = 0;
    QString file;
    QString profile; // empty when each session says its own
};

// Imports run as jobs, so that they carry on in whichever host comes next.
class ImportService
{
public:
    ImportService(Core &core, ForgetService &forgetting);

    // Tells the kind by content, and refuses any other with nothing changed. `profile` may be empty.
    Result<StartedImport> start(const QString &path, const QString &profile = {});
    Result<std::vector<StartedImport>> pending();
    Result<ImportProgress> progress(qint64 id);
    Result<> cancel(qint64 id);

private:
    // `kind` is fabric or memory.
    Result<StartedImport> startWhole(const QString &path, const char *kind);
    Result<> run(RunningJob &job);
    Result<> readHistory(RunningJob &job);

    Core &m_core;
    ForgetService &m_forgetting;
};

} // namespace mos
