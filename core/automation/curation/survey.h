#pragma once

#include "automation/curation/schema.h"
#include "layers/wiki/records/page_names.h"

#include <QJsonObject>

namespace mos {

// The vault's articles as the index has them, with what the curator asks about each.
struct Survey
{
    struct Article
    {
        PageHead head;
        QString problem;
        QString summary{};
        bool isGenerated = false;
        QString relatedKey{};               // of its marked list of related pages
        std::vector<Outline::Link> links{}; // but for those in generated lists
        QSet<qint64> linked{};              // the pages that they lead to
        QStringList anchors{};
        std::vector<const Article *> close{}; // in meaning, the closest first
    };

    explicit Survey(Database &db);
    ~Survey() = default;
    Q_DISABLE_COPY_MOVE(Survey)

    // Fills in `close`, from the stored vectors: pairs of which each is among the other's closest.
    void findClose(Database &db);
    [[nodiscard]] const Article *article(qint64 id) const { return m_byId.value(id); }
    [[nodiscard]] QString linkTo(const PageHead &page) const;

    PageNames names;
    Schema schema;
    std::vector<Article> articles;

private:
    QHash<qint64, Article *> m_byId;
};

} // namespace mos
