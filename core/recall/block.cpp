#include "recall/block.h"

#include "recall/reasons.h"
#include "text/block_format.h"
#include "text/unicode.h"

namespace mos {

const Block::Item *Block::find(const ScoredCandidate &candidate, QDate day, const Key &key) const
{
    const auto section = m_sections.find(candidate.passage().source);
    if (section == m_sections.end() || !section->second.contains(day))
        return nullptr;
    const auto &items = section->second.at(day);
    const auto item = items.find(key);
    return item == items.end() ? nullptr : &item->second;
}

Block::Item Block::extended(const Item *known, const ScoredCandidate &candidate, const Key &key)
{
    Item item{candidate.excerpt->place.ranges(), {}};
    if (known)
        item.ranges.insert(item.ranges.end(), known->ranges.begin(), known->ranges.end());
    item.line = block::item(std::get<QString>(key),
                            known ? quoteRanges(candidate.passage().text, item.ranges) : candidate.text());
    return item;
}

qsizetype Block::sizeWith(const ScoredCandidate &candidate) const
{
    constexpr qsizetype dateLine = 11;
    const LoadedPassage &passage = candidate.passage();
    const QDate day = passage.day();
    const Key key{passage.time, passage.id, labelOf(candidate)};
    const Item *known = find(candidate, day, key);
    const qsizetype size = m_size + codePointCount(extended(known, candidate, key).line);
    if (known)
        return size - codePointCount(known->line);
    const auto section = m_sections.find(passage.source);
    if (section == m_sections.end())
        return size + (isEmpty() ? 0 : 1) + block::heading(sourceName(passage.source)).size() + dateLine + 1;
    return size + (section->second.contains(day) ? 0 : dateLine) + 1;
}

void Block::add(const ScoredCandidate &candidate)
{
    const LoadedPassage &passage = candidate.passage();
    const QDate day = passage.day();
    const Key key{passage.time, passage.id, labelOf(candidate)};
    m_size = sizeWith(candidate);
    Item item = extended(find(candidate, day, key), candidate, key);
    m_sections[passage.source][day][key] = std::move(item);
}

QString Block::text() const
{
    QStringList lines;
    for (const auto &[source, days] : m_sections) {
        lines << block::heading(sourceName(source));
        for (const auto &[day, items] : days) {
            lines << day.toString(Qt::ISODate);
            for (const auto &[key, item] : items)
                lines << item.line;
        }
    }
    return lines.join('\n');
}

} // namespace mos
