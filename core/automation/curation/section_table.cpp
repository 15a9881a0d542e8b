#include "automation/curation/section_table.h"

#include "layers/wiki/records/page.h"
#include "text/patch.h"

#include <QFileInfo>

namespace mos {

namespace {

std::vector<WrittenSection> sectionsWhere(Database &db, const QString &vault, const std::string &condition,
                                          const QString &value)
{
    return readAll(
        db.query("SELECT key, kind, origin, file, time, lines FROM wiki_sections WHERE vault = ?1 AND " + condition,
                 vault, value),
        [](const Rows &row) {
            return WrittenSection{row.text(0), sectionKindNames.read(row.text(1)),
                                  row.text(2), row.text(3),
                                  row.real(4), idsInList(row.bytes(5))};
        });
}

} // namespace

std::map<QString, WrittenSection> writtenSections(Database &db, const QString &vault)
{
    std::map<QString, WrittenSection> sections;
    for (const WrittenSection &section : sectionsWhere(db, vault, "NOT instr(key, ?2)", "/"))
        sections[section.key] = section;
    return sections;
}

void storeSection(Database &db, const QString &vault, const WrittenSection &section)
{
    db.run("INSERT OR REPLACE INTO wiki_sections VALUES (?, ?, ?, ?, ?, ?, ?)", vault, section.key,
           sectionKindNames[section.kind], section.origin, section.file, section.time, idList(section.lines));
}

void eraseSection(Database &db, const QString &vault, const QString &key)
{
    db.run("DELETE FROM wiki_sections WHERE vault = ?1 AND key IN (?2, ?2 || '/' || substr(key, length(?2) + 2))",
           vault, key);
}

void storeContributor(Database &db, const QString &vault, const WrittenSection &section, const QString &origin,
                      double time, const std::vector<qint64> &removed, const std::vector<qint64> &added)
{
    db.run("INSERT OR IGNORE INTO wiki_sections SELECT vault, key || '/', kind, origin, '', time, lines FROM "
           "wiki_sections "
           "WHERE vault = ? AND key = ?",
           vault, section.key);
    // A reworded line still has the words of those who wrote it before.
    for (WrittenSection &other : sectionsWhere(db, vault, "instr(key, ?2 || '/') = 1", section.key)) {
        if (std::ranges::find_first_of(other.lines, removed) != other.lines.end()) {
            std::ranges::copy(added, std::back_inserter(other.lines));
            storeSection(db, vault, other);
        }
    }
    const QString own = MarkedSection::keyFor({origin, QString::number(time, 'f'), idList(added).c_str()});
    if (!added.empty())
        storeSection(db, vault, {section.key + '/' + own, SectionKind::Agent, origin, {}, time, added});
}

void eraseContributors(Database &db, const QString &vault, const QString &key)
{
    db.run("DELETE FROM wiki_sections WHERE vault = ? AND instr(key, ? || '/') = 1", vault, key);
}

std::vector<WrittenSection> lostContributors(Database &db, const QString &vault)
{
    return sectionsWhere(db, vault, "instr(key, '/') AND kind = ?2", sectionKindNames[SectionKind::Source]);
}

void followMendedLines(Database &db, const QString &vault, const QString &before, const QString &after)
{
    const std::vector<MarkedSection> sections = MarkedSection::allIn(before);
    auto written = sections.empty() ? std::map<QString, WrittenSection>() : writtenSections(db, vault);
    for (const MarkedSection &section : sections) {
        const auto mended = MarkedSection::find(after, section.key);
        if (!written.contains(section.key) || !mended || mended->lines.size() != section.lines.size())
            continue;
        for (WrittenSection &ours : sectionsWhere(db, vault, "instr(key || '/', ?2 || '/') = 1", section.key)) {
            for (qsizetype at = 0; at < section.lines.size(); ++at)
                std::ranges::replace(ours.lines, lineHash(section.lines[at]), lineHash(mended->lines[at]));
            storeSection(db, vault, ours);
        }
    }
}

QStringList curatedVaults(Database &db)
{
    return db.texts("SELECT DISTINCT vault FROM wiki_sections");
}

void followMovedVault(Database &db, const QString &vault)
{
    const QStringList vaults = curatedVaults(db);
    for (const QString &old : vaults.contains(vault) ? QStringList() : vaults) {
        const auto written = QFileInfo::exists(old) ? std::map<QString, WrittenSection>() : writtenSections(db, old);
        if (written.empty() || std::ranges::none_of(placesOfSections(db, written).keys(),
                                                    [&](const QString &key) { return written.contains(key); }))
            continue;
        for (const std::string table : {"wiki_sections", "wiki_changes", "wiki_readings"})
            db.run("UPDATE OR IGNORE " + table + " SET vault = ? WHERE vault = ?", vault, old);
        return;
    }
}

QHash<QString, QString> placesOfSections(Database &db, const std::map<QString, WrittenSection> &written)
{
    QHash<QString, QString> places;
    for (Rows rows = db.query("SELECT file, text FROM pages WHERE instr(text, ?) ORDER BY instr(file, ?) = 1, id",
                              MarkedSection::opening, archiveFolder);
         rows.next();) {
        for (const MarkedSection &section : MarkedSection::allIn(rows.text(1))) {
            const auto known = written.find(section.key);
            if (!places.contains(section.key) || (known != written.end() && known->second.file == rows.text(0)))
                places[section.key] = rows.text(0);
        }
    }
    return places;
}

} // namespace mos
