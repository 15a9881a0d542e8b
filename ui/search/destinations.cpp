#include "ui/search/destinations.h"

#include "base/setting_table.h"
#include "layers/workspace/workspace_service.h"
#include "text/secrets.h"
#include "ui/common/wording.h"

namespace mos {

std::vector<Destination> listDestinations(Services &services)
{
    std::vector<Destination> found;
    const QStringList profiles = services.workspace().profiles().valueOr({});
    for (const QString &profile : profiles) {
        for (const QString &name : workspaceFileNames.all()) {
            const WorkspaceFile file = workspaceFileNames.read(name);
            if (file == WorkspaceFile::GroundTruth && profile != profiles.front())
                continue; // all profiles have the same
            const QString text = maskSecrets(services.workspace().read(profile, file).valueOr({}).text);
            for (const QString &line : text.split('\n', Qt::SkipEmptyParts))
                found.push_back({QObject::tr("Workspace"),
                                 line.simplified(),
                                 wording::workspaceFiles().at(static_cast<int>(file)),
                                 {.page = PageId::Workspace, .item = static_cast<qint64>(file), .text = profile}});
        }
    }
    for (const SettingSpec &spec : settingTable())
        found.push_back({QObject::tr("Settings"), spec.label, spec.key, {.page = PageId::Settings, .text = spec.key}});
    return found;
}

} // namespace mos
