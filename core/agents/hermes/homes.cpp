#include "agents/hermes/homes.h"

#include "base/files.h"
#include "base/scope.h"

#include <QDir>

#include <algorithm>

namespace mos {
namespace {

bool isProfileFolder(const QString &home)
{
    return QFileInfo(home).dir().dirName() == u"profiles";
}

} // namespace

QString defaultHermesHome()
{
    const QString chosen = qEnvironmentVariable("HERMES_HOME").trimmed();
    return canonicalPath(chosen.isEmpty() ? "~/.hermes" : chosen);
}

bool looksLikeHermesHome(const QString &folder)
{
    const QDir dir(folder);
    return dir.exists("state.db") || dir.exists("config.yaml") || dir.exists("SOUL.md");
}

QStringList hermesHomesBeside(const QString &home)
{
    const QString root = isProfileFolder(home) ? QDir::cleanPath(home + "/../..") : home;
    QStringList homes = {root};
    for (const QFileInfo &profile :
         QDir(root + "/profiles").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
        homes << canonicalPath(profile.filePath());
    homes.removeIf([](const QString &path) { return !QFileInfo(path).isDir(); });
    return homes;
}

std::vector<KnownHome> knownHomes(Database &db)
{
    std::vector<KnownHome> homes;
    for (Rows rows = db.query("SELECT path, profile, connected FROM hermes_homes ORDER BY rowid"); rows.next();)
        homes.push_back({rows.text(0), rows.text(1), rows.integer(2) != 0, "hermes"});
    return homes;
}

QString profileOfHome(Database &db, const QString &home, bool connecting)
{
    const std::vector<KnownHome> homes = knownHomes(db);
    if (const auto known = std::ranges::find(homes, home, &KnownHome::path); known != homes.end())
        return known->profile;
    const auto isFree = [&](const QString &name) { return std::ranges::count(homes, name, &KnownHome::profile) == 0; };
    if (isFree(defaultProfile) && (connecting || !isProfileFolder(home)))
        return defaultProfile;

    const QString folder = QFileInfo(home).fileName();
    const QString base = folder.startsWith('.') ? folder.mid(1) : folder;
    QString name = base;
    for (int suffix = 2; name.isEmpty() || !isFree(name); ++suffix)
        name = base + '-' + QString::number(suffix);
    return name;
}

QString profileOfRemoteHome(Database &db, const QString &address)
{
    const bool isKnown = db.integer("SELECT 1 FROM hermes_homes WHERE path = ?", address).has_value();
    return isKnown || isProfileFolder(address) ? profileOfHome(db, address, true) : defaultProfile;
}

QString profileOfHermesProfile(const std::vector<KnownHome> &homes, const QString &name)
{
    if (name.isEmpty() || name == defaultProfile || name == u"custom")
        return defaultProfile;
    const auto known =
        std::ranges::find_if(homes, [&](const KnownHome &home) { return home.path.endsWith("/profiles/" + name); });
    return known == homes.end() ? name : known->profile;
}

void rememberHome(Database &db, const QString &home, const QString &profile)
{
    db.run("INSERT INTO hermes_homes (path, profile) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET profile = ?2", home,
           profile);
}

void setConnected(Database &db, const QString &home, bool connected)
{
    db.run("UPDATE hermes_homes SET connected = ?1, all_tools = all_tools AND ?1 WHERE path = ?2", connected, home);
}

bool keepsAllTools(Database &db, const QString &home)
{
    return db.integer("SELECT 1 FROM hermes_homes WHERE path = ? AND all_tools", home).has_value();
}

} // namespace mos
