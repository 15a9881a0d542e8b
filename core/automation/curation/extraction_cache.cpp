#include "automation/curation/extraction_cache.h"

#include "automation/curation/wiki_agent.h"
#include "base/hash.h"
#include "layers/wiki/records/page.h"
#include "layers/wiki/records/page_names.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace mos {

namespace {

QStringList listIn(const QJsonObject &page, const char *name)
{
    return page[QLatin1StringView(name)].toVariant().toStringList();
}

QString citationOf(const QString &origin)
{
    if (!origin.startsWith(rawFolder) || !PageNames::isLinkable(origin))
        return origin;
    return "[[" + (origin.endsWith(u".md") ? origin.chopped(3) : origin) + "]]";
}

} // namespace

ExtractionCache::ExtractionCache(Database &db, QString vault) : m_vault(std::move(vault))
{
    for (Rows rows = db.query("SELECT origin, hash, pages, error, model FROM wiki_readings WHERE vault = ?", m_vault);
         rows.next();)
        m_readings[rows.text(0)][rows.integer(1)] = {QJsonDocument::fromJson(rows.bytes(2)).array(), rows.text(3),
                                                     rows.text(4)};
}

const ExtractionCache::CachedExtraction *ExtractionCache::find(const QString &origin, const QString &piece) const
{
    const auto source = m_readings.find(origin);
    const qint64 hash = stableHash(piece);
    return source != m_readings.end() && source->second.contains(hash) ? &source->second.at(hash) : nullptr;
}

QStringList ExtractionCache::titlesFrom(const QString &origin) const
{
    QStringList titles;
    if (!hasAny(origin))
        return titles;
    for (const auto &[hash, reading] : m_readings.at(origin)) {
        for (const auto &page : reading.pages)
            titles << page.toObject()["title"].toString();
    }
    return titles;
}

// A section keeps its key when its source is renamed or read again, and so what a person has done to it.
QString ExtractionCache::keyOfSection(const QString &origin, const QString &piece, const QString &title) const
{
    const QString plain = MarkedSection::keyFor({origin, title.toCaseFolded()});
    bool isTaken = false;
    for (const auto &[other, readings] : m_readings) {
        for (const auto &[hash, reading] : readings) {
            for (const auto &each : reading.pages) {
                const QJsonObject page = each.toObject();
                if (other == origin && page["title"].toString().compare(title, Qt::CaseInsensitive) == 0)
                    return page["key"].toString();
                isTaken = isTaken || page["key"] == plain;
            }
        }
    }
    return isTaken ? MarkedSection::keyFor({plain, piece}) : plain;
}

void ExtractionCache::store(Database &db, const QString &origin, const QString &piece, CachedExtraction reading)
{
    for (QJsonValueRef each : reading.pages) {
        QJsonObject page = each.toObject();
        page["key"] = keyOfSection(origin, piece, page["title"].toString());
        each = page;
    }
    db.run("INSERT OR REPLACE INTO wiki_readings VALUES (?, ?, ?, ?, ?, ?)", m_vault, origin, stableHash(piece),
           jsonText(reading.pages), reading.error, reading.model);
    m_readings[origin][stableHash(piece)] = std::move(reading);
}

bool ExtractionCache::isRead(const WikiSource &source) const
{
    bool hasGood = false;
    for (const QString &piece : source.pieces) {
        const CachedExtraction *reading = find(source.origin, piece);
        if (!reading)
            return false;
        hasGood = hasGood || reading->error.isEmpty();
    }
    return hasGood || source.pieces.isEmpty();
}

// What the model made of the rest of a session stands, though the pieces that it read have changed.
void ExtractionCache::carryOver(Database &db, const WikiSource &source) const
{
    QJsonArray pages;
    const QString text = source.pieces.join('\n');
    for (const auto &[hash, reading] : m_readings.at(source.origin)) {
        const auto isItsPiece = [known = hash](const QString &piece) { return stableHash(piece) == known; };
        for (const auto &each : std::ranges::any_of(source.pieces, isItsPiece) ? QJsonArray() : reading.pages) {
            if (const auto page = foundedPart(each.toObject(), text))
                pages.append(*page);
        }
    }
    if (pages.isEmpty())
        return;
    for (const QString &piece : source.pieces)
        db.run("INSERT OR IGNORE INTO wiki_readings VALUES (?, ?, ?, ?, '', '')", m_vault, source.origin,
               stableHash(piece), jsonText(find(source.origin, piece) ? QJsonArray() : std::exchange(pages, {})));
}

void ExtractionCache::reconcile(Database &db, const std::vector<WikiSource> &sources, bool atOnce)
{
    QHash<QString, const WikiSource *> present;
    QHash<qint64, const WikiSource *> newcomers; // by their first piece
    for (const WikiSource &source : sources) {
        present.insert(source.origin, &source);
        if (!hasAny(source.origin) && !source.pieces.isEmpty() && source.origin.startsWith(rawFolder))
            newcomers.insert(stableHash(source.pieces.front()), &source);
    }
    for (const auto &[origin, readings] : m_readings) {
        const WikiSource *source = present.value(origin);
        const bool isFile = origin.startsWith(rawFolder);
        if (source && (isFile || !atOnce) && !isRead(*source))
            continue;
        if (source && !isRead(*source))
            carryOver(db, *source);
        QSet<qint64> current;
        for (const QString &piece : source ? source->pieces : QStringList())
            current << stableHash(piece);
        for (const auto &[hash, reading] : readings) {
            if (isFile && !source) {
                if (const WikiSource *moved = newcomers.take(hash))
                    db.run("UPDATE OR IGNORE wiki_readings SET origin = ? WHERE vault = ? AND origin = ?",
                           moved->origin, m_vault, origin);
            } else if (!current.contains(hash)) {
                db.run("DELETE FROM wiki_readings WHERE vault = ? AND origin = ? AND hash = ?", m_vault, origin, hash);
            }
        }
    }
    *this = ExtractionCache(db, m_vault);
}

std::vector<Contribution> ExtractionCache::contributions(const std::vector<WikiSource> &sources,
                                                         QSet<QString> &settled) const
{
    std::vector<Contribution> all;
    for (const WikiSource &source : sources) {
        if (!isRead(source))
            continue;
        settled << source.origin;
        const auto first = std::ssize(all);
        for (const QString &piece : source.pieces) {
            for (const auto &each : find(source.origin, piece)->pages) {
                const QJsonObject page = each.toObject();
                const QString title = page["title"].toString();
                const QString key = page["key"].toString();
                auto known = std::ranges::find(all.begin() + first, all.end(), key, &Contribution::key);
                if (known == all.end())
                    known = all.insert(known, {.key = key,
                                               .origin = source.origin,
                                               .title = title,
                                               .type = page["type"].toString(),
                                               .tags = listIn(page, "tags"),
                                               .summary = page["summary"].toString(),
                                               .heading = "From " + citationOf(source.origin)});
                for (const QString &point : listIn(page, "points"))
                    known->lines << "- " + point;
                known->lines.removeDuplicates();
                known->related << listIn(page, "related");
            }
        }
    }
    return all;
}

void ExtractionCache::eraseOrigins(Database &db, const std::function<bool(const QString &)> &matches)
{
    db.run("DELETE FROM wiki_readings WHERE rowid IN (SELECT value FROM json_each(?))",
           idList(idsWhere(db.query("SELECT rowid, origin FROM wiki_readings"), matches)));
}

// The piece stays read, so that the model is not paid to say it again.
void ExtractionCache::eraseText(Database &db, const QString &origin, const std::function<bool(const QString &)> &holds)
{
    for (const qint64 id : db.integers("SELECT rowid FROM wiki_readings WHERE ? IN (origin, '')", origin)) {
        const QJsonArray pages =
            QJsonDocument::fromJson(db.texts("SELECT pages FROM wiki_readings WHERE rowid = ?", id).value(0).toUtf8())
                .array();
        QJsonArray kept;
        for (const auto &each : pages) {
            QJsonObject page = each.toObject();
            for (const char *name : {"points", "related", "tags"}) {
                QStringList items = listIn(page, name);
                items.removeIf(holds);
                page[QLatin1StringView(name)] = QJsonArray::fromStringList(items);
            }
            if (holds(page["summary"].toString()))
                page["summary"] = QString();
            if (!holds(page["title"].toString()))
                kept.append(page);
        }
        if (kept != pages)
            db.run("UPDATE wiki_readings SET pages = ? WHERE rowid = ?", jsonText(kept), id);
    }
}

} // namespace mos
