#include "automation/upkeep/person.h"

#include "layers/facts/records/entities.h"
#include "layers/facts/records/entity_names.h"
#include "layers/sessions/records/session_tombstones.h"
#include "store/scopes.h"
#include "text/comparable.h"

#include <QRegularExpression>

namespace mos {

namespace {

QStringList namesOf(Database &db, const QString &name)
{
    QStringList names = {comparableText(name)};
    for (const qint64 id : db.integers("SELECT entity_id FROM entity_names WHERE key = ?", entityKey(name))) {
        for (const EntityName &other : namesOfEntity(db, id))
            names << comparableText(other.name);
    }
    names.removeDuplicates();
    return names;
}

// Of one-to-one chats, by the comparable form of the name that each goes by.
QMultiHash<QString, QString> sendersByName(Database &db)
{
    QMultiHash<QString, QString> senders;
    for (Rows rows = db.query("SELECT DISTINCT user, person FROM sessions JOIN scopes s ON s.id = scope_id WHERE user "
                              "!= '' AND person IS NOT NULL");
         rows.next();) {
        const QString name = comparableText(rows.text(1));
        if (!Scope{.user = rows.text(0)}.isGroup() && !name.isEmpty() && !senders.contains(name, rows.text(0)))
            senders.insert(name, rows.text(0));
    }
    return senders;
}

Result<> checkUnambiguous(Database &db, const QString &name, QStringList users)
{
    users.sort();
    const auto isOwner = [owner = ownerAliases(db)](const QString &user) { return owner.contains(user); };
    if (users.size() > 1 || std::ranges::any_of(users, isOwner))
        return invalidInput(QObject::tr("Several senders have that name, or you do: %1. Forget the one you mean by "
                                        "their id, or the name as a text.")
                                .arg(users.join(", ")));
    const QStringList fullNames = name.contains(' ') ? QStringList() : fullNamesOf(db, name);
    if (fullNames.size() > 1)
        return invalidInput(QObject::tr("Several people have that name: %1. Give the full name of the one you mean.")
                                .arg(fullNames.join(", ")));
    return {};
}

} // namespace

Result<Person> Person::find(Database &db, const QString &who)
{
    static const QRegularExpression senderId(R"(^[\w-]+:\S+$)");
    const QMultiHash<QString, QString> senders = sendersByName(db);
    Person person;
    if (!who.contains(senderId) && !db.integer("SELECT 1 FROM scopes WHERE user = ?", who)) {
        person.users = senders.values(comparableText(who));
        if (const auto clear = checkUnambiguous(db, who, person.users); !clear)
            return clear.error();
        person.authors = {comparableText(who)};
        person.names = namesOf(db, who);
        QStringList others = senders.uniqueKeys();
        others.removeAll(comparableText(who));
        person.shortNames = ShortNames(db, who, others);
        person.sharedNames = person.shortNames.shared;
        person.findRecords(db, {});
        return person;
    }
    // A group's messages carry only a name, so a namesake's cannot be told from theirs.
    const QString platform = who.section(':', 0, 0) + ':';
    const auto isNamesake = [&](const QString &user) { return user != who && user.startsWith(platform); };
    person.users = {who};
    for (const QString &name : senders.keys(who)) {
        (std::ranges::none_of(senders.values(name), isNamesake) ? person.authors : person.sharedNames) << name;
    }
    person.findRecords(db, platform);
    return person;
}

void Person::findRecords(Database &db, const QString &platform)
{
    m_platform = platform;
    for (const QString &user : std::as_const(users)) {
        for (const qint64 scopeId : db.integers("SELECT id FROM scopes WHERE user = ?", user)) {
            std::ranges::copy(db.integers("SELECT id FROM sessions WHERE scope_id = ?", scopeId),
                              std::back_inserter(sessionIds));
            std::ranges::copy(db.integers("SELECT id FROM facts WHERE scope_id = ?", scopeId),
                              std::inserter(factIds, factIds.end()));
        }
    }
    const std::string groups = " author IS NOT NULL AND (?1 = '' OR user LIKE ?1 || 'chat:%')";
    const auto isAuthor = [&](const QString &author) { return authors.contains(comparableText(author)); };
    spokenIds =
        idsWhere(db.query("SELECT m.id, author FROM scopes c JOIN sessions s ON scope_id = c.id JOIN messages m ON "
                          "session_id = s.id WHERE role = 'user' AND" +
                              groups,
                          platform),
                 isAuthor);
    std::ranges::copy(
        idsWhere(db.query("SELECT f.id, author FROM facts f JOIN scopes c ON c.id = scope_id WHERE" + groups, platform),
                 isAuthor),
        std::inserter(factIds, factIds.end()));
}

void Person::eraseRest(Database &db, double now) const
{
    Tombstones tombstones(db);
    for (const QString &user : users) {
        tombstones.add(tombstoneOfSender(user), now);
        std::ignore = removeOwnerAlias(db, user, now);
        db.run("DELETE FROM session_contexts WHERE user = ?", user);
        for (const std::string table : {"entity_names", "entry_events", "session_secrets", "session_parents"})
            db.run("DELETE FROM " + table + " WHERE scope_id IN (SELECT id FROM scopes WHERE user = ?)", user);
        hideSender(db, user);
    }
    for (const QString &author : authors)
        tombstones.add(tombstoneOfSender(m_platform + author), now);
    const auto isAuthor = [&](const QString &name) { return authors.contains(comparableText(name)); };
    for (const qint64 id :
         idsWhere(db.query("SELECT s.id, person FROM sessions s JOIN scopes c ON c.id = scope_id WHERE "
                           "person IS NOT NULL AND (user LIKE ?1 || '%chat:%' OR user || ?1 = '')",
                           m_platform),
                  isAuthor))
        db.run("UPDATE sessions SET person = NULL WHERE id = ?", id);
}

} // namespace mos
