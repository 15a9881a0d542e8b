#include "hermes/copies.h"

#include <algorithm>
#include <span>

namespace mos {
namespace {

using Run = std::span<const RowOutline>;

constexpr size_t longestHead = 64;

size_t commonStart(Run a, Run b)
{
    const auto differ = std::ranges::mismatch(a, b, {}, &RowOutline::identity, &RowOutline::identity);
    return static_cast<size_t>(differ.in1 - a.begin());
}

// How many rows at the start of `later` repeat the end of `earlier`; failing that, any stretch of it.
size_t repeatedTail(Run earlier, Run later)
{
    size_t longest = 0;
    for (size_t from = 0; from < earlier.size(); ++from) {
        const size_t length = commonStart(earlier.subspan(from), later);
        if (from + length == earlier.size())
            return length;
        longest = std::max(longest, length);
    }
    return longest;
}

// How many rows at the end of `run` repeat its start.
size_t repeatedHead(Run run)
{
    for (size_t length = std::min(run.size() / 2, longestHead); length > 0; --length) {
        if (commonStart(run, run.last(length)) == length)
            return length;
    }
    return 0;
}

struct Outline
{
    explicit Outline(const std::vector<RowOutline> &all)
    {
        for (const RowOutline &row : all) {
            if (row.summary)
                summaries.push_back(rows.size());
            if (row.identity != 0)
                rows.push_back(row);
        }
    }

    std::vector<RowOutline> rows;  // without machinery
    std::vector<size_t> summaries; // each as the index of the row after it
};

} // namespace

QSet<qint64> findCopies(const std::vector<RowOutline> &rows, const std::vector<RowOutline> &parentRows)
{
    const Outline own(rows);
    const Run all = own.rows;
    QSet<qint64> copies;
    const auto mark = [&](size_t from, size_t count) {
        for (const RowOutline &row : all.subspan(from, count))
            copies.insert(row.id);
    };
    const auto markHeadAndTail = [&](Run earlier, size_t start) {
        const size_t head = commonStart(earlier, all.subspan(start));
        mark(start, head + repeatedTail(earlier.subspan(head), all.subspan(start + head)));
    };

    if (!parentRows.empty()) {
        Outline parent(parentRows);
        std::erase_if(parent.rows, [](const RowOutline &row) { return row.archived; });
        const size_t head = commonStart(parent.rows, all);
        const bool summarised = !own.summaries.empty() && own.summaries.front() <= head;
        if (summarised)
            markHeadAndTail(parent.rows, 0);
        else
            mark(0, head);
    }

    const auto firstLive = static_cast<size_t>(std::ranges::find(all, false, &RowOutline::archived) - all.begin());
    size_t generation = 0; // where the conversation as the model last saw it starts
    for (const size_t summary : own.summaries) {
        if (summary <= generation || generation >= firstLive)
            continue;
        const size_t head =
            summary >= firstLive ? summary - firstLive : repeatedHead(all.subspan(generation, summary - generation));
        const Run earlier = all.subspan(generation, summary - head - generation);
        generation = summary - head;
        mark(generation, commonStart(earlier, all.subspan(generation, head)));
        mark(summary, repeatedTail(earlier, all.subspan(summary)));
    }
    if (generation < firstLive && firstLive < all.size()) // a compaction that left no summary that we know
        markHeadAndTail(all.subspan(generation, firstLive - generation), firstLive);
    return copies;
}

} // namespace mos
