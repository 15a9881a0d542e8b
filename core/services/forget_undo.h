#pragma once

#include "upkeep/forget_plan.h"

namespace mos {

struct Core;

// All that one forgetting changes, in the database and in files, so that it can be taken back.
class ForgetUndo
{
public:
    explicit ForgetUndo(Core &core) : m_core(core) {}

    Result<> noteBefore(const ForgetPlan &plan);
    Result<> noteAfter();
    [[nodiscard]] const QJsonObject &records() const { return m_records; }

    static Result<> apply(Core &core, const Scope &scope, const QJsonObject &records);
    // The records of the tombstones that it made.
    static QJsonArray tombstonesIn(const QJsonObject &records);

private:
    QSet<QByteArray> ledgerRecords(Database &db) const;
    [[nodiscard]] QStringList bullets() const;

    Core &m_core;
    QString m_profile;
    QJsonObject m_records;
    QSet<QByteArray> m_ledger;
    QStringList m_bullets;
    std::map<QString, FileText> m_pages;
};

} // namespace mos
