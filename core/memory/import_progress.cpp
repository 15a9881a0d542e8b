#include "memory/import_progress.h"

#include <QJsonArray>
#include <QLocale>

namespace mos {

void ImportProgress::addProblem(const QString &sentence)
{
    ++problemCount;
    if (problems.size() < maxProblemsKept)
        problems << sentence;
}

QJsonObject ImportProgress::toJson() const
{
    return {{"state", jobStateName(state)},
            {"fraction", fraction},
            {"sessions", sessions},
            {"unchanged_sessions", unchanged},
            {"added", added},
            {"known", known},
            {"facts", facts},
            {"known_facts", knownFacts},
            {"entries", entries},
            {"known_entries", knownEntries},
            {"pages", pages},
            {"problem_count", problemCount},
            {"problems", QJsonArray::fromStringList(problems)},
            {"error", error}};
}

ImportProgress ImportProgress::fromJson(const QJsonObject &object)
{
    return {.state = jobStateNamed(object["state"].toString()),
            .fraction = object["fraction"].toDouble(),
            .sessions = object["sessions"].toInteger(),
            .unchanged = object["unchanged_sessions"].toInteger(),
            .added = object["added"].toInteger(),
            .known = object["known"].toInteger(),
            .facts = object["facts"].toInteger(),
            .knownFacts = object["known_facts"].toInteger(),
            .entries = object["entries"].toInteger(),
            .knownEntries = object["known_entries"].toInteger(),
            .pages = object["pages"].toInteger(),
            .problemCount = object["problem_count"].toInteger(),
            .problems = object["problems"].toVariant().toStringList(),
            .error = object["error"].toString()};
}

QString ImportProgress::summary() const
{
    const bool hasFacts = facts + knownFacts > 0;
    QStringList parts;
    const bool hasEntries = entries + knownEntries > 0;
    if (hasEntries)
        parts << QObject::tr("%Ln new or changed entry(s)", nullptr, static_cast<int>(entries));
    if (knownEntries > 0)
        parts << QObject::tr("%Ln already here", nullptr, static_cast<int>(knownEntries));
    if (sessions > 0 || !(hasFacts || hasEntries))
        parts << QObject::tr("%Ln session(s) read", nullptr, static_cast<int>(sessions))
              << QObject::tr("%Ln new message(s)", nullptr, static_cast<int>(added));
    if (known > 0)
        parts << QObject::tr("%Ln already here", nullptr, static_cast<int>(known));
    if (unchanged > 0)
        parts << QObject::tr("%Ln session(s) unchanged", nullptr, static_cast<int>(unchanged));
    if (hasFacts)
        parts << QObject::tr("%Ln new fact(s)", nullptr, static_cast<int>(facts));
    if (knownFacts > 0)
        parts << QObject::tr("%Ln fact(s) already here", nullptr, static_cast<int>(knownFacts));
    if (pages > 0)
        parts << QObject::tr("%Ln page(s)", nullptr, static_cast<int>(pages));
    if (problemCount > 0)
        parts << QObject::tr("%Ln problem(s)", nullptr, static_cast<int>(problemCount));
    return parts.join(", ") + '.';
}

} // namespace mos
