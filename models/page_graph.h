#pragma once

#include "layers/wiki/records/page_names.h"

#include <QPointF>

namespace mos {

// Pages laid out so that linked ones lie near each other, about one unit apart.
struct PageGraph
{
    struct Node
    {
        QString file;
        QString title;
        QStringList tags{};
        QPointF at{};
        int links = 0;
    };

    // With `around`, only the pages within two links of that file. The archive is left out.
    static PageGraph of(const PageNames &names, const std::vector<std::pair<int, int>> &pairs, const QString &around);

    std::vector<Node> nodes;
    std::vector<std::pair<size_t, size_t>> edges;
};

} // namespace mos
