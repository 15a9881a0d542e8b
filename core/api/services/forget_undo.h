#pragma once

#include "automation/upkeep/forget_plan.h"
#include "memory/forward.h"

namespace mos {

// All that one forgetting changes, in the database and in files, so that it can be taken back.
class ForgetUndo
{
public:
    struct Parts
    {
        const Clock &clock;
        Store &store;
        PassageIndex &index;
        const LayerRegistry &layers;
        Workspace &workspace;
        FabricScanner &scanner;
        NoteWriter &notes;
        VaultScanner &wiki;
        Curator &curator;
    };

    explicit ForgetUndo(const Parts &parts) : m_parts(parts) {}

    Result<> noteBefore(const ForgetPlan &plan);
    Result<> noteAfter();
    [[nodiscard]] const QJsonObject &records() const { return m_records; }

    static Result<> apply(const Parts &parts, const Scope &scope, const QJsonObject &records);
    // The records of the tombstones that it made.
    static QJsonArray tombstonesIn(const QJsonObject &records);

private:
    QSet<QByteArray> ledgerRecords(Database &db) const;
    [[nodiscard]] QStringList bullets() const;

    Parts m_parts;
    QString m_profile;
    QJsonObject m_records;
    QSet<QByteArray> m_ledger;
    QStringList m_bullets;
    std::map<QString, FileText> m_pages;
};

} // namespace mos
