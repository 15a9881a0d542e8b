#include "layers/workspace/workspace_layer.h"

#include "layers/workspace/records/workspace.h"
#include "memory/export_format.h"
#include "text/secrets.h"

namespace mos {
namespace {

void exportWorkspace(Exporter &exporter, const Workspace &workspace)
{
    Database &db = exporter.db;
    const auto addFile = [&](const QString &profile, WorkspaceFile file, const QString &unchanged) {
        const auto stored = workspace.read(profile, file);
        if (!stored)
            exporter.fail(stored.error());
        else if (stored->text != unchanged)
            exporter.add({{"record", "workspace"},
                          {"profile", profile},
                          {"file", workspaceFileNames[file]},
                          {"text", maskSecrets(stored->text)}});
    };
    addFile(defaultProfile, WorkspaceFile::GroundTruth, Workspace::defaultGroundTruth());
    for (const QString &profile :
         db.texts("SELECT profile FROM scopes WHERE profile != '' UNION SELECT ?", defaultProfile))
        addFile(profile, WorkspaceFile::Creative, {});
}

Result<> importWorkspace(const Workspace &workspace, const Importer &importer, const QJsonObject &record)
{
    const auto file = workspaceFileNames.find(record["file"].toString());
    if (file != WorkspaceFile::Creative && file != WorkspaceFile::GroundTruth)
        return invalidInput(QObject::tr("its file is neither creative nor ground_truth"));
    const QString profile = exported::scopeOf(record).profile;
    const auto present =
        importer.intoEmpty ? workspace.read(profile, file.value_or(WorkspaceFile::Creative)) : WorkspaceText();
    if (!present || !importer.intoEmpty ||
        (!present->text.isEmpty() && present->text != Workspace::defaultGroundTruth()))
        return present ? Result<>() : present.error();
    const auto saved = workspace.save(profile, file.value_or(WorkspaceFile::Creative),
                                      maskSecrets(record["text"].toString()), std::nullopt);
    return saved ? Result<>() : saved.error();
}

} // namespace

void WorkspaceLayer::exportTo(Exporter &exporter) const
{
    exportWorkspace(exporter, m_workspace);
}

std::vector<RecordReader> WorkspaceLayer::readers(Importer &importer)
{
    return {{"workspace", {}, std::bind_front(importWorkspace, std::cref(m_workspace), std::cref(importer))}};
}

} // namespace mos
