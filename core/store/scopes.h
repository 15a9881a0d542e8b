#pragma once

#include "base/scope.h"
#include "store/database.h"

namespace mos {

// The id that records are stored under: that of the scope as it was given, never of the owner that it may stand for.
qint64 ensureScopeId(Database &db, const Scope &scope);
// The same for one who may store nothing after all: a forgotten sender's id stays hidden.
qint64 reserveScopeId(Database &db, const Scope &scope);
// Leaves only a salted hash of the id, by which the scope's tombstones are found again.
void hideSender(Database &db, const QString &user);
std::optional<qint64> findScopeId(Database &db, const Scope &scope);

// The ids whose records a request may see. The owner and the owner's aliases share theirs within one profile, and see
// the shared scope.
std::vector<qint64> visibleScopeIds(Database &db, const Scope &scope);

// The same scopes by name, whether or not anything is stored under them.
std::vector<Scope> visibleScopes(Database &db, const Scope &scope);

bool isOwnerOrAlias(Database &db, const Scope &scope);
Scope scopeWithId(Database &db, qint64 id);
// What stands for the scope in a tombstone.
QString markOfScope(Database &db, qint64 id);
std::vector<qint64> allScopeIds(Database &db);

Result<> addOwnerAlias(Database &db, const QString &user);
Result<> removeOwnerAlias(Database &db, const QString &user, double now);
// Keeps a restore or an import from making them the owner again.
QStringList tombstoneOfOwner(const QString &user);
QStringList ownerAliases(Database &db);

} // namespace mos
