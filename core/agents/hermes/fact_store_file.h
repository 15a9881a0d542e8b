#pragma once

#include "layers/facts/records/fact.h"
#include "store/database.h"

namespace mos {

// The memory_store.db of Hermes's holographic provider, read without changing it.
class FactStoreFile
{
public:
    struct Entry
    {
        qint64 rowId = 0;
        Fact fact; // with no time if the file's cannot be read
        std::vector<std::pair<QString, QString>> aliases;
    };

    // Null if it is some other kind of file.
    static Result<std::unique_ptr<FactStoreFile>> open(const QString &path);

    Result<qint64> count();
    // In order of their rows.
    Result<std::vector<Entry>> readAfter(qint64 rowId, int limit);

private:
    explicit FactStoreFile(std::unique_ptr<Database> db);
    void addEntities(Entry &entry);

    std::unique_ptr<Database> m_db;
    std::string m_selectFacts;
    std::string m_selectEntities; // empty if the file has none
};

} // namespace mos
