#pragma once

#include "layers/wiki/records/marked_section.h"
#include "store/database.h"

#include <map>

namespace mos {

// A marked section as automation last wrote it.
struct WrittenSection
{
    QString key;
    SectionKind kind = SectionKind::Source;
    QString origin{};
    QString file{};
    double time = 0;
    std::vector<qint64> lines{};
};

// By key.
std::map<QString, WrittenSection> writtenSections(Database &db, const QString &vault);
void storeSection(Database &db, const QString &vault, const WrittenSection &section);
void eraseSection(Database &db, const QString &vault, const QString &key);
// An agent has changed lines in a section, which goes line by line when its authors are forgotten. Each has a row with
// the lines that hold its words, under the section's key, a slash and more; the first has nothing more.
void storeContributor(Database &db, const QString &vault, const WrittenSection &section, const QString &origin,
                      double time, const std::vector<qint64> &removed, const std::vector<qint64> &added);
// For a section that is written anew.
void eraseContributors(Database &db, const QString &vault, const QString &key);
// Those that have been forgotten, and whose lines are still to go.
std::vector<WrittenSection> lostContributors(Database &db, const QString &vault);
// Our lines stay ours when a rename mends the links in them.
void followMendedLines(Database &db, const QString &vault, const QString &before, const QString &after);
// The vaults that have sections.
QStringList curatedVaults(Database &db);
// If this vault is new to us and has the sections of one that is gone, it is that one, moved.
void followMovedVault(Database &db, const QString &vault);
// The file that each section is in now, by key. Of a page and its copy, the one that it was written to.
QHash<QString, QString> placesOfSections(Database &db, const std::map<QString, WrittenSection> &written);

} // namespace mos
