#pragma once

#include "layers/fabric/records/scanner.h"
#include "layers/fabric/records/telemetry.h"
#include "layers/fabric/records/training_pairs.h"

#include <QMap>

namespace mos {

// The health of some scopes' entries.
struct FabricReport
{
    // Leaves `use` for the caller to fill in.
    static FabricReport of(Database &db, const std::vector<qint64> &scopeIds,
                           const std::vector<qint64> &trainableScopeIds, const FabricFolders &folders);

    [[nodiscard]] double verifiedShare() const { return entries == 0 ? 0 : static_cast<double>(verified) / entries; }

    int entries = 0;
    int cold = 0;
    int verified = 0;
    QMap<QString, int> byType{};
    QMap<QString, int> byTrainingValue{};
    std::map<ExportMode, int> pairs{};
    RecallUse use{};
    std::vector<FileProblem> problems{};
};

} // namespace mos
