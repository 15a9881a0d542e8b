#include "store/scopes.h"

#include "store/tombstones.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QStringList>

namespace mos {
namespace {

QString hiddenName(const QString &nonce, const QString &user)
{
    return "forgotten:" + nonce + ':' +
           QCryptographicHash::hash((nonce + user).toUtf8(), QCryptographicHash::Sha256).left(16).toHex();
}

std::optional<qint64> findHiddenScopeId(Database &db, const Scope &scope)
{
    for (Rows rows =
             db.query("SELECT id, user FROM scopes WHERE profile = ? AND user GLOB 'forgotten:*'", scope.profile);
         rows.next();) {
        if (rows.text(1) == hiddenName(rows.text(1).section(':', 1, 1), scope.user))
            return rows.integer(0);
    }
    return std::nullopt;
}

} // namespace

std::optional<qint64> findScopeId(Database &db, const Scope &scope)
{
    return db.integer("SELECT id FROM scopes WHERE profile = ? AND user = ?", scope.profile, scope.user);
}

qint64 ensureScopeId(Database &db, const Scope &scope)
{
    if (const auto id = findScopeId(db, scope))
        return *id;
    const qint64 id = reserveScopeId(db, scope);
    db.run("UPDATE scopes SET user = ? WHERE id = ?", scope.user, id);
    return id;
}

qint64 reserveScopeId(Database &db, const Scope &scope)
{
    if (const auto id = findScopeId(db, scope))
        return *id;
    if (const auto id = findHiddenScopeId(db, scope))
        return *id;
    return db.insert("INSERT INTO scopes (profile, user, mark) VALUES (?, ?, random())", scope.profile, scope.user);
}

void hideSender(Database &db, const QString &user)
{
    db.run("UPDATE scopes SET user = ? WHERE user = ?",
           hiddenName(QString::number(QRandomGenerator::system()->generate64(), 16), user), user);
}

std::vector<Scope> visibleScopes(Database &db, const Scope &scope)
{
    const QStringList aliases = ownerAliases(db);
    if (!scope.isOwner() && !aliases.contains(scope.user))
        return {scope};
    std::vector<Scope> scopes{{scope.profile, {}}};
    for (const QString &alias : aliases)
        scopes.push_back({scope.profile, alias});
    scopes.push_back(sharedScope);
    return scopes;
}

std::vector<qint64> visibleScopeIds(Database &db, const Scope &scope)
{
    std::vector<qint64> ids;
    for (const Scope &visible : visibleScopes(db, scope)) {
        if (const auto id = findScopeId(db, visible))
            ids.push_back(*id);
    }
    return ids;
}

bool isOwnerOrAlias(Database &db, const Scope &scope)
{
    return scope.isOwner() || ownerAliases(db).contains(scope.user);
}

Scope scopeWithId(Database &db, qint64 id)
{
    Rows row = db.query("SELECT profile, user FROM scopes WHERE id = ?", id);
    return row.next() ? Scope{row.text(0), row.text(1)} : Scope();
}

QString markOfScope(Database &db, qint64 id)
{
    return QString::number(db.integer("SELECT mark FROM scopes WHERE id = ?", id).value_or(0));
}

std::vector<qint64> allScopeIds(Database &db)
{
    return db.integers("SELECT id FROM scopes");
}

Result<> addOwnerAlias(Database &db, const QString &user)
{
    const qsizetype colon = user.indexOf(':');
    if (colon < 1 || colon == user.size() - 1 || user != user.trimmed())
        return invalidInput(QObject::tr("\"%1\" is not a sender. Write PLATFORM:ID, as in telegram:1001.").arg(user));
    db.run("INSERT OR IGNORE INTO owner_aliases (user) VALUES (?)", user);
    Tombstones(db).remove(tombstoneOfOwner(user));
    return {};
}

Result<> removeOwnerAlias(Database &db, const QString &user, double now)
{
    if (db.run("DELETE FROM owner_aliases WHERE user = ?", user) == 0)
        return notFound(QObject::tr("%1 is not marked as the owner.").arg(user));
    Tombstones(db).add(tombstoneOfOwner(user), now);
    return {};
}

QStringList tombstoneOfOwner(const QString &user)
{
    return {"owner", user};
}

QStringList ownerAliases(Database &db)
{
    return db.texts("SELECT user FROM owner_aliases ORDER BY user");
}

} // namespace mos
