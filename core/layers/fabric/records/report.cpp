#include "layers/fabric/records/report.h"

#include "layers/fabric/records/entry_queries.h"

namespace mos {

FabricReport FabricReport::of(Database &db, const std::vector<qint64> &scopeIds,
                              const std::vector<qint64> &trainableScopeIds, const FabricFolders &folders)
{
    FabricReport report;
    for (const QString &value : trainingValues + QStringList{"unset"})
        report.byTrainingValue[value] = 0;
    forEachEntry(db, scopeIds, [&](const FabricEntry &entry) {
        const QString value = entry.value(field::trainingValue);
        ++report.entries;
        ++report.byType[entry.fields[field::type].toString("unknown")];
        ++report.byTrainingValue[trainingValues.contains(value) ? value : "unset"];
        report.cold += entry.isCold() ? 1 : 0;
        report.verified += entry.isVerified() ? 1 : 0;
        if (!entry.problem.isEmpty())
            report.problems.push_back({folders.path(entry.file), entry.problem});
    });
    const std::vector<TrainingPair> all = trainingPairs(db, trainableScopeIds, ExportMode::HighVolume);
    for (const ExportMode mode : exportModes)
        report.pairs[mode] = static_cast<int>(
            std::ranges::count_if(all, [&](const TrainingPair &pair) { return pair.strictestMode <= mode; }));
    return report;
}

} // namespace mos
