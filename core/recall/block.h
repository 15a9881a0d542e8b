#pragma once

#include "recall/ranking.h"

#include <QDate>

#include <map>

namespace mos {

// The injected text: items by source, then by day, then in the order in which they were said. Excerpts of one passage
// make one item.
class Block
{
public:
    // In code points.
    [[nodiscard]] qsizetype size() const { return m_size; }
    [[nodiscard]] qsizetype sizeWith(const ScoredCandidate &candidate) const;
    void add(const ScoredCandidate &candidate);

    [[nodiscard]] bool isEmpty() const { return m_sections.empty(); }
    [[nodiscard]] QString text() const;

private:
    // Its passage's time and id, and its label: an outdated sentence does not share one with a sound sentence.
    using Key = std::tuple<double, qint64, QString>;
    struct Item
    {
        std::vector<TextRange> ranges;
        QString line;
    };

    [[nodiscard]] const Item *find(const ScoredCandidate &candidate, QDate day, const Key &key) const;
    static Item extended(const Item *known, const ScoredCandidate &candidate, const Key &key);

    std::map<Source, std::map<QDate, std::map<Key, Item>>> m_sections;
    qsizetype m_size = 0;
};

} // namespace mos
