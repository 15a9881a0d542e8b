#pragma once

#include "agents/agent_host.h"
#include "store/database.h"

#include <QStringList>

// Hermes's homes on this machine, and the profile of ours that each has.
namespace mos {

// HERMES_HOME, else ~/.hermes.
QString defaultHermesHome();

bool looksLikeHermesHome(const QString &folder);

// The root that the home belongs to and all of that root's profiles, as far as they exist.
QStringList hermesHomesBeside(const QString &home);

std::vector<KnownHome> knownHomes(Database &db);

// The profile that the home has, or would get: the first home `default`, and each later one a name of its own.
// A Hermes profile that is only imported does not take `default` from the root that may be connected later.
QString profileOfHome(Database &db, const QString &home, bool connecting);

// A server's main home shares `default`, since one memory on both machines is what it is connected for.
QString profileOfRemoteHome(Database &db, const QString &address);

// Our profile for sessions that say they are from the Hermes profile of this name.
QString profileOfHermesProfile(const std::vector<KnownHome> &homes, const QString &name);

void rememberHome(Database &db, const QString &home, const QString &profile);
void setConnected(Database &db, const QString &home, bool connected);
// It has been connected since before there was an everyday set.
bool keepsAllTools(Database &db, const QString &home);

} // namespace mos
