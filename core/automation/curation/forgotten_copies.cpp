#include "automation/curation/forgotten_copies.h"

#include "automation/curation/extraction_cache.h"
#include "automation/curation/page_change.h"
#include "automation/curation/page_text.h"
#include "automation/curation/section_table.h"
#include "automation/curation/vault_writer.h"
#include "layers/wiki/records/forgotten_text.h"
#include "layers/wiki/records/page_table.h"
#include "store/store.h"
#include "text/frontmatter.h"

#include <ranges>

namespace mos {

namespace {

constexpr const char *forgettingsKey = "wiki_forgettings";

QStringList tombstoneOfLine(const QString &key, qint64 hash)
{
    return {"section-line", key, QString::number(hash)};
}

// They repeat other pages' names and first sentences.
bool isOfAList(const PageChange &change)
{
    return change.reason == ChangeReason::List || (change.reason == ChangeReason::Links && change.key.isEmpty());
}

QSet<QString> linesOfBody(const QString &text)
{
    QSet<QString> lines;
    for (const QString &line : text.sliced(Frontmatter(text).bodyBegin).split('\n')) {
        if (!line.startsWith('#') && !line.startsWith(u"<!--") &&
            std::ranges::any_of(line, [](QChar c) { return c.isLetterOrNumber(); }))
            lines << line.trimmed();
    }
    return lines;
}

// A page that was renamed and edited between two scans looks like a new one beside one that is gone. As in Git, the
// lines that they share tell that they are the same.
QSet<QString> formerNamesOf(Database &db, const QString &pageText)
{
    const QSet<QString> present = linesOfBody(pageText);
    QSet<QString> names;
    for (const PageChange &change : present.isEmpty() ? std::vector<PageChange>() : changesToLostPages(db)) {
        const QSet<QString> written = linesOfBody(change.patch.addedText());
        if (!written.isEmpty() && 2 * (written & present).size() >= written.size())
            names << change.file;
    }
    return names;
}

struct SectionRow
{
    QString vault;
    WrittenSection section;
};

// Of agents' sections and their contributors, those that were written in what is forgotten.
std::vector<SectionRow> lostContributions(Database &db, const ForgottenForWiki &erasure)
{
    auto rows = readAll(
        db.query("SELECT vault, key, origin, time, lines FROM wiki_sections s WHERE instr(origin, ?) = 1 AND NOT "
                 "EXISTS (SELECT 1 FROM wiki_sections WHERE vault = s.vault AND key = s.key || '/' AND lines != '[]')",
                 origin::agent),
        [](const Rows &row) {
            return SectionRow{row.text(0),
                              {row.text(1), SectionKind::Agent, row.text(2), {}, row.real(3), idsInList(row.bytes(4))}};
        });
    std::erase_if(rows, [&](const SectionRow &row) {
        return !erasure.wasWrittenThen(row.section.origin.sliced(origin::agent.size()), row.section.time);
    });
    return rows;
}

} // namespace

std::set<qint64> pageIdsWithCopies(Database &db, const ForgottenForWiki &erasure)
{
    QSet<QString> lostKeys;
    for (const SectionRow &row : lostContributions(db, erasure))
        lostKeys << row.section.key.section('/', 0, 0);
    const auto losesLines = [&](const MarkedSection &section) {
        const QString from = db.texts("SELECT origin FROM wiki_sections WHERE key = ?", section.key).value(0);
        const QString session = from.startsWith(origin::session) ? from.sliced(origin::session.size()) : QString();
        const auto lost = erasure.sessions.find(session);
        const QString text = section.lines.join('\n');
        const auto isCited = [&](const QString &citation) { return text.contains(citation); };
        return lostKeys.contains(section.key) || erasure.wholeSessions.contains(session) ||
               (lost != erasure.sessions.end() && lost->second.areIn(text)) ||
               (section.kind == SectionKind::Facts && std::ranges::any_of(erasure.citations, isCited));
    };
    std::set<qint64> ids;
    for (Rows rows = db.query("SELECT id, text FROM pages WHERE instr(text, ?)", MarkedSection::opening);
         rows.next();) {
        if (std::ranges::any_of(MarkedSection::allIn(rows.text(1)), losesLines))
            ids.insert(rows.integer(0));
    }
    return ids;
}

void eraseCopies(Database &db, const ForgottenForWiki &erasure)
{
    setMetaValue(db, forgettingsKey, countForgettings(db) + 1);
    const ForgottenText forgotten(db);
    const auto holds = [&](const QString &text) { return forgotten.isIn(text); };
    const auto isFromSession = [&](const QString &name) {
        return name.startsWith(origin::session) && erasure.sessions.contains(name.sliced(origin::session.size()));
    };
    const auto isByAgent = [&](const QString &name, double time) {
        return name.startsWith(origin::agent) && erasure.wasWrittenThen(name.sliced(origin::agent.size()), time);
    };
    const QSet<QString> names = formerNamesOf(db, erasure.wholePageText) << erasure.wholePage;
    const auto isWholePage = [&](const QString &file) { return !file.isEmpty() && names.contains(file); };

    QSet<QString> rewritten; // a later change may hold the lines of an earlier one
    const bool erased = erasePageChanges(db, [&](const PageChange &change) {
        const QString text = change.patch.wholeText();
        const double time = timeOfOrigin(change.origin, text, change.time);
        if (isByAgent(change.origin, time))
            rewritten << change.file;
        return isFromSession(change.origin) || isByAgent(change.origin, time) || isWholePage(change.file) ||
               isWholePage(change.origin) || (change.pageId != 0 && change.pageId == erasure.wholePageId) ||
               holds(change.file + '\n' + change.origin + '\n' + text) ||
               std::ranges::any_of(erasure.factIds, [&](qint64 id) {
                   return change.origin == origin::facts && text.contains(citationOfFact(id));
               });
    });
    if (erased || !erasure.wholePage.isEmpty())
        erasePageChanges(db, [&](const PageChange &change) {
            return isOfAList(change) || (change.reason == ChangeReason::Agent &&
                                         change.state != ChangeState::Proposed && rewritten.contains(change.file));
        });
    ExtractionCache::eraseOrigins(db, [&](const QString &name) { return holds(name) || isWholePage(name); });
    ExtractionCache::eraseText(db, {}, holds);
    for (const auto &each : erasure.sessions)
        ExtractionCache::eraseText(db, origin::session + each.first,
                                   [&](const QString &text) { return each.second.areIn(text); });

    for (const auto &[vault, section] : lostContributions(db, erasure)) {
        // Version 0.1 did not note which lines were a contributor's.
        const bool takesAll = section.key.contains('/') && section.lines.empty();
        db.run("UPDATE wiki_sections SET kind = 'source' WHERE vault = ? AND key = ?", vault,
               takesAll ? section.key.section('/', 0, 0) : section.key);
        if (takesAll)
            eraseSection(db, vault, section.key);
    }
}

void eraseHistoryOf(Database &db, const QSet<QString> &origins)
{
    // Changes that come from facts have been told apart by the facts' numbers.
    erasePageChanges(db, [&](const PageChange &change) {
        return (!origins.isEmpty() && isOfAList(change)) ||
               (!change.origin.isEmpty() && change.origin != origin::facts && origins.contains(change.origin));
    });
    // A section that is in no page any more is remembered only by its key.
    const ForgottenText forgotten(db);
    for (const QString &name : db.texts("SELECT file FROM wiki_sections UNION SELECT origin FROM wiki_sections")) {
        if (forgotten.isIn(name))
            db.run("UPDATE wiki_sections SET file = '', origin = '' WHERE ? IN (file, origin)", name);
    }
}

Result<> removeCitingLines(VaultWriter &writer, const QStringList &citations)
{
    const auto cites = [&](const QString &text) {
        return std::ranges::any_of(citations, [&](const QString &citation) { return text.contains(citation); });
    };
    const auto files = writer.store().read([&](Database &db) {
        QStringList found;
        for (const qint64 id : citations.isEmpty() ? std::vector<qint64>() : pageIdsWhere(db, cites))
            found << findPage(db, id).value_or(PageHead()).file;
        return found;
    });
    Result<> done = files ? Result<>() : files.error();
    for (const QString &file : files.valueOr({})) {
        const QString before = writer.text(file).valueOr({}).value_or(QString());
        QString after = before;
        const std::vector<MarkedSection> sections = MarkedSection::allIn(before);
        for (MarkedSection section : sections | std::views::reverse) {
            section.lines.removeIf([&](const QString &line) { return section.repeats(line) && cites(line); });
            after.replace(section.begin, section.end - section.begin, section.text());
        }
        if (after != before && done)
            done = writer.applyUnrecorded({.file = file, .patch = Patch::between(before, after)}, [](Database &) {});
    }
    return done;
}

void noteRetracted(Database &db, const QString &key, const std::vector<qint64> &lineHashes, double now)
{
    Tombstones tombstones(db);
    for (const qint64 hash : lineHashes)
        tombstones.add(tombstoneOfLine(key, hash), now);
}

QString withoutRetractedLines(Database &db, QString text, double time)
{
    Tombstones tombstones(db);
    const std::vector<MarkedSection> sections = MarkedSection::allIn(text);
    for (const MarkedSection &section : sections | std::views::reverse) {
        QStringList lines = section.lines;
        const auto isRetracted = [&](const QString &line) {
            return time <= tombstones.forgottenAt(tombstoneOfLine(section.key, lineHash(line))).value_or(-1);
        };
        if (lines.removeIf(isRetracted) > 0)
            text = withSectionLines(text, section, lines);
    }
    return text;
}

qint64 countForgettings(Database &db)
{
    return metaValue(db, forgettingsKey).value_or(0);
}

} // namespace mos
