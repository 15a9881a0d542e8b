#pragma once

#include "automation/upkeep/namesakes.h"
#include "store/tombstones.h"

#include <set>

namespace mos {

// What the memory has from and about somebody, in every profile.
struct Person
{
    // `who` is a sender's id or a name. Only a name reaches what others said about them.
    // A name that several people have, or the owner, is refused.
    static Result<Person> find(Database &db, const QString &who);

    // Of `users` and `authors`. With a `platform`, such as "telegram:", an author counts only in its groups.
    void findRecords(Database &db, const QString &platform);

    // What is left once their messages, facts and entries are gone, and the tombstones that keep those out.
    void eraseRest(Database &db, double now) const;

    QStringList users;   // the senders that they are
    QStringList authors; // what they are called as a speaker, in comparable form
    QStringList names;   // what they are called by others, likewise
    ShortNames shortNames;
    QStringList sharedNames;        // that others have too, so that what has only such a name stays
    std::vector<qint64> sessionIds; // their own
    std::vector<qint64> spokenIds;  // their messages in other sessions
    std::set<qint64> factIds;

private:
    QString m_platform;
};

} // namespace mos
