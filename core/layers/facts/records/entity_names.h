#pragma once

#include <QStringList>

namespace mos {

// How names are found in a text, and which of them may be one thing.

// The same for "São Paulo" and "sao paulo", or "db-1" and "DB1", but not for "db-2", or for "C" and "C++".
QString entityKey(const QString &name);
// The key of what a long name is called for short: the initials of three words or more, or a person's first name.
QString shortKeyOf(const QString &name);
// The keys of names that are surely the same thing: "Postgres" for "PostgreSQL", "Node" for "Node.js".
QStringList synonymKeys(const QString &key);
// Whether the text has the name as whole words, in any spelling that has its key.
bool isNamedIn(const QString &name, const QString &text);

struct NamesFound
{
    QStringList names;
    std::vector<std::pair<QString, QString>> aliases; // "Robert, aka Bob"
    QStringList otherWords;                           // which are names only if they are known as such
};

NamesFound findNames(const QString &text);

} // namespace mos
