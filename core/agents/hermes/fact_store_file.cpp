#include "agents/hermes/fact_store_file.h"

#include "agents/hermes/foreign_database.h"
#include "base/clock.h"

namespace mos {
namespace {

// UTC text as the provider writes it, or what someone's script may have put there.
double timeIn(const QString &text)
{
    QDateTime time = QDateTime::fromString(text.trimmed().replace(' ', 'T'), Qt::ISODateWithMs);
    if (time.timeSpec() == Qt::LocalTime)
        time = QDateTime::fromString(text.trimmed().replace(' ', 'T') + (text.contains(':') ? "Z" : "T00:00Z"),
                                     Qt::ISODateWithMs);
    const double seconds = time.isValid() ? static_cast<double>(time.toSecsSinceEpoch()) : text.toDouble();
    return isPlausibleTime(seconds) ? seconds : 0;
}

} // namespace

FactStoreFile::FactStoreFile(std::unique_ptr<Database> db) : m_db(std::move(db))
{
    const QStringList columns = columnsOf(*m_db, "facts");
    m_selectFacts = "SELECT rowid";
    for (const QString column :
         {"content", "category", "tags", "trust_score", "retrieval_count", "helpful_count", "created_at", "updated_at"})
        m_selectFacts += ", " + (columns.contains(column) ? column.toStdString() : "NULL");
    m_selectFacts += " FROM facts WHERE rowid > ? ORDER BY rowid LIMIT ?";

    const QStringList entityColumns = columnsOf(*m_db, "entities");
    if (entityColumns.contains("name") && !columnsOf(*m_db, "fact_entities").isEmpty()) {
        m_selectEntities = std::string("SELECT name, ") + (entityColumns.contains("aliases") ? "aliases" : "NULL") +
                           " FROM fact_entities JOIN entities USING (entity_id) WHERE fact_id = ?";
    }
}

Result<std::unique_ptr<FactStoreFile>> FactStoreFile::open(const QString &path)
{
    return guardSql([&] {
        auto db = openForeignDatabase(path);
        const QStringList columns = db ? columnsOf(*db, "facts") : QStringList();
        const bool isOne = columns.contains("trust_score") && columns.contains("content");
        return std::unique_ptr<FactStoreFile>(isOne ? new FactStoreFile(std::move(db)) : nullptr);
    });
}

Result<qint64> FactStoreFile::count()
{
    return guardSql([&] { return m_db->integer("SELECT count(*) FROM facts").value_or(0); });
}

Result<std::vector<FactStoreFile::Entry>> FactStoreFile::readAfter(qint64 rowId, int limit)
{
    return guardSql([&] {
        return readAll(m_db->query(m_selectFacts, rowId, limit), [&](const Rows &row) {
            bool hasTrust = false;
            const double trust = row.text(4).toDouble(&hasTrust);
            const QString category = row.text(2).simplified().left(40);
            Entry entry{row.integer(0),
                        {.content = row.text(1),
                         .category = category.isEmpty() ? category::general : category,
                         .tags = row.text(3),
                         .trust = hasTrust && std::isfinite(trust) ? trust : Fact::firstTrust,
                         .retrievals = std::max<qint64>(row.integer(5), 0),
                         .helpful = std::max<qint64>(row.integer(6), 0),
                         .origin = Origin::Import,
                         .time = timeIn(row.text(7)),
                         .updatedAt = timeIn(row.text(8))},
                        {}};
            if (!m_selectEntities.empty())
                addEntities(entry);
            return entry;
        });
    });
}

void FactStoreFile::addEntities(Entry &entry)
{
    for (Rows rows = m_db->query(m_selectEntities, entry.rowId); rows.next();) {
        entry.fact.entities << rows.text(0);
        for (const QString &alias : rows.text(1).split(',', Qt::SkipEmptyParts))
            entry.aliases.emplace_back(rows.text(0).simplified(), alias.simplified());
    }
}

} // namespace mos
