#pragma once

#include "layers/wiki/records/page.h"
#include "store/database.h"

namespace mos {

// SCHEMA.md: what merits a page, and the closed list of tags.
struct Schema
{
    static inline const QString file = QStringLiteral("SCHEMA.md");

    explicit Schema(QString markdown);
    // The vault's, which is empty if it has none.
    static Schema load(Database &db);
    // For a vault that has none. It lists the tags that are in use.
    static QString firstText(const std::vector<PageHead> &pages);

    // Any, if there is no list. `a/b` counts as `a`.
    [[nodiscard]] bool allows(const QString &tag) const;
    [[nodiscard]] QString withTag(const QString &tag) const;

    QString text;
    QStringList tags;
    qsizetype endOfList = 0;
};

} // namespace mos
