#pragma once

#include "store/database.h"
#include "text/cutting.h"

#include <map>

// Telling somebody from others who have a part of their name.
namespace mos {

// A name that is an ordinary word too, such as Will.
bool isOrdinaryWord(const QString &name);

// Whether a text has any of these comparable phrases as whole words. Of names, an ordinary word must be written as one.
TextTest testForPhrases(const QStringList &phrases, bool areNames);

// Those that begin with this name, in what users said.
QStringList fullNamesOf(Database &db, const QString &name);

// The first and the last word of a full name, where the memory has them without the rest. They are taken for that
// person only in a session that has the full name too: elsewhere, Jenkins may be a build server.
struct ShortNames
{
    ShortNames() = default;
    // `others` are the names that other senders go by.
    ShortNames(Database &db, const QString &fullName, const QStringList &others);

    std::map<qint64, QStringList> theirs; // in comparable form, by the id of a message that has them
    QStringList shared;                   // as they were given; something that stays has them
};

} // namespace mos
