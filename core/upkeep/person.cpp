#include "upkeep/person.h"

#include "facts/entities.h"
#include "facts/entity_names.h"
#include "sessions/session_editor.h"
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

} // namespace

Result<Person> Person::find(Database &db, const QString &who)
{
    static const QRegularExpression senderId(R"(^[\w-]+:\S+$)");
    const bool isId = who.contains(senderId) || db.integer("SELECT 1 FROM scopes WHERE user = ?", who);
    Person person;
    if (isId) {
        person.users << who;
    } else {
        person.authors << comparableText(who);
        person.names = namesOf(db, who);
    }
    for (Rows rows = db.query("SELECT DISTINCT user, person FROM sessions JOIN scopes s ON s.id = scope_id WHERE user "
                              "!= '' AND person IS NOT NULL");
         rows.next();) {
        const QString user = rows.text(0);
        const QString name = comparableText(rows.text(1));
        if (!Scope{.user = user}.isGroup() && (isId ? user == who : name == comparableText(who))) {
            person.users << user;
            person.authors << name;
        }
    }
    person.users.removeDuplicates();
    person.authors.removeDuplicates();
    person.authors.removeAll(QString());
    const auto isOwner = [owner = ownerAliases(db)](const QString &user) { return owner.contains(user); };
    if (!isId && (person.users.size() > 1 || std::ranges::any_of(person.users, isOwner)))
        return invalidInput(QObject::tr("Several senders have that name, or you do: %1. Forget the one you mean by "
                                        "their id, or the name as a text.")
                                .arg(person.users.join(", ")));

    for (const QString &user : std::as_const(person.users)) {
        for (const qint64 scopeId : db.integers("SELECT id FROM scopes WHERE user = ?", user)) {
            std::ranges::copy(db.integers("SELECT id FROM sessions WHERE scope_id = ?", scopeId),
                              std::back_inserter(person.sessionIds));
            std::ranges::copy(db.integers("SELECT id FROM facts WHERE scope_id = ?", scopeId),
                              std::inserter(person.factIds, person.factIds.end()));
        }
    }
    // A group's messages carry only a name. Another sender's own chat is not theirs, whatever that one is called.
    const std::string groups = isId ? "user LIKE substr(?1, 1, instr(?1, ':')) || 'chat:%'" : "?1 != ''";
    const auto isAuthor = [&](const QString &author) { return person.authors.contains(comparableText(author)); };
    person.spokenIds =
        idsWhere(db.query("SELECT m.id, author FROM scopes c JOIN sessions s ON scope_id = c.id JOIN messages m ON "
                          "session_id = s.id WHERE role = 'user' AND author IS NOT NULL AND " +
                              groups,
                          who),
                 isAuthor);
    std::ranges::copy(
        idsWhere(
            db.query("SELECT f.id, author FROM facts f JOIN scopes c ON c.id = scope_id WHERE author IS NOT NULL AND " +
                         groups,
                     who),
            isAuthor),
        std::inserter(person.factIds, person.factIds.end()));
    return person;
}

void Person::eraseRest(Database &db, double now) const
{
    Tombstones tombstones(db);
    for (const QString &user : users) {
        tombstones.add(tombstoneOfSender(user), now);
        db.run("DELETE FROM owner_aliases WHERE user = ?", user);
        db.run("DELETE FROM session_contexts WHERE user = ?", user);
        for (const std::string table : {"entity_names", "entry_events"})
            db.run("DELETE FROM " + table + " WHERE scope_id IN (SELECT id FROM scopes WHERE user = ?)", user);
    }
    for (const QString &author : authors)
        tombstones.add(tombstoneOfSender(author), now);
    const auto isAuthor = [&](const QString &name) { return authors.contains(comparableText(name)); };
    for (const qint64 id : idsWhere(db.query("SELECT s.id, person FROM sessions s JOIN scopes c ON c.id = scope_id "
                                             "WHERE person IS NOT NULL AND (user = '' OR user LIKE '%:chat:%')"),
                                    isAuthor))
        db.run("UPDATE sessions SET person = NULL WHERE id = ?", id);
}

} // namespace mos
