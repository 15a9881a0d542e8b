#pragma once

#include "layers/facts/records/fact_editor.h"
#include "memory/import_progress.h"
#include "store/tombstones.h"

#include <QJsonObject>

#include <map>
#include <set>

namespace mos {

// A fact in an export, with where it was said and how its trust has moved.
QJsonObject factRecord(Database &db, const Fact &fact);

// Takes in the facts of one export, as they stood there, after its sessions.
class FactRecordImport
{
public:
    Result<> add(FactEditor &editor, Tombstones &tombstones, const QJsonObject &record, ImportProgress &progress);
    // A fact that is not among them, but is here under the id by which they name it.
    void know(qint64 id) { m_ids.emplace(id, id); }
    // 0 if it was left out.
    [[nodiscard]] qint64 idOf(qint64 idInExport) { return m_ids[idInExport]; }
    // Once all are in: which replaced, or disagrees with, which.
    void link(Database &db);

private:
    struct Links
    {
        qint64 factId;
        qint64 successor; // these two by their ids in the export
        qint64 rival;
    };

    std::map<qint64, qint64> m_ids; // by those in the export
    std::set<qint64> m_added;
    std::vector<Links> m_links;
};

} // namespace mos
