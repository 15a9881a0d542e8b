#include "agents/hermes/original_data.h"

#include "agents/hermes/hermes_config.h"
#include "base/files.h"
#include "layers/fabric/records/folders.h"

#include <QDir>
#include <QRegularExpression>

namespace mos {
namespace {

// `rest` of the folder that the variable names. Empty if it names none, or one relative to we know not what.
QString folderFrom(const QString &hermesHome, const QString &variable, const QString &rest = {})
{
    static const QRegularExpression home(R"(^\$(HOME\b|\{HOME\}))");
    const QString folder = variableOf(hermesHome, variable).replace(home, "~");
    return folder.startsWith('/') || folder.startsWith('~') ? QDir::cleanPath(folder + rest) : QString();
}

bool isFolder(const QString &path)
{
    return QFileInfo(path).isDir();
}

bool looksLikeWiki(const QString &path)
{
    return isFolder(path + "/raw") && isFolder(path + "/concepts");
}

QString firstThat(bool (*fits)(const QString &), const QStringList &paths)
{
    for (const QString &path : paths) {
        if (!path.isEmpty() && fits(canonicalPath(path)))
            return canonicalPath(path);
    }
    return {};
}

} // namespace

// Its installer writes only FABRIC_DIR to Hermes's .env, and puts the wiki next to that folder. Later it keeps
// a profile's fabric in the Hermes home.
OriginalData OriginalData::beside(const QString &hermesHome)
{
    const QString namedWiki = firstThat(isFolder, {folderFrom(hermesHome, "WIKI_ROOT")});
    return {.fabric = firstThat(looksLikeFabric,
                                {folderFrom(hermesHome, "FABRIC_DIR"), folderFrom(hermesHome, "VAULT_PATH", "/fabric"),
                                 hermesHome + "/fabric", "~/fabric", "~/vault/fabric"}),
            .wiki = namedWiki.isEmpty()
                        ? firstThat(looksLikeWiki, {folderFrom(hermesHome, "VAULT_PATH", "/wiki"),
                                                    folderFrom(hermesHome, "FABRIC_DIR", "/../wiki"), "~/vault/wiki"})
                        : namedWiki,
            .pluginIsOn = isFolder(hermesHome + "/plugins/icarus") && isPluginEnabled(hermesHome, "icarus")};
}

} // namespace mos
