#include "agents/hermes/copies.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

namespace mos {
namespace {

using Run = std::span<const RowOutline>;

constexpr size_t maxHeadLength = 64;

size_t commonStart(Run a, Run b)
{
    const auto differ = std::ranges::mismatch(a, b, {}, &RowOutline::identity, &RowOutline::identity);
    return static_cast<size_t>(differ.in1 - a.begin());
}

// Hermes writes a compaction's rows at once, each with its old time or a microsecond after the one before. Where the
// times show that, they tell a copied "yes" from the next one said.
Run writtenAtOnce(Run earlier, Run later, double summaryTime)
{
    constexpr double moment = 1e-4;
    const double lastOldTime = earlier.empty() ? 0 : std::ranges::max(earlier, {}, &RowOutline::time).time;
    double previous = summaryTime;
    size_t count = 0;
    for (;
         count < later.size() && (later[count].time <= lastOldTime || std::abs(later[count].time - previous) < moment);
         ++count)
        previous = std::max(previous, later[count].time);
    return count == 0 ? later : later.first(count);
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
    for (size_t length = std::min(run.size() / 2, maxHeadLength); length > 0; --length) {
        if (commonStart(run, run.last(length)) == length)
            return length;
    }
    return 0;
}

struct IndexedRows
{
    explicit IndexedRows(const std::vector<RowOutline> &all)
    {
        for (const RowOutline &row : all) {
            if (row.undone)
                continue;
            if (row.summary)
                summaries.emplace_back(rows.size(), row.time);
            if (row.identity != 0)
                rows.push_back(row);
        }
    }

    std::vector<RowOutline> rows;                     // without machinery
    std::vector<std::pair<size_t, double>> summaries; // the index of the row after each, and its time
};

} // namespace

// Only the copy tells them apart. It is written with the next summary, so after all that was summarised, whereas words
// that were undone and typed again come back sooner.
QSet<qint64> restoreCarriedOver(std::vector<RowOutline> &rows)
{
    QSet<qint64> carried;
    QSet<qint64> copied; // the identities that are next met with that summary or after it
    QSet<qint64> later;
    bool isBeforeSummary = false;
    bool isAmongSummarised = false;
    for (RowOutline &row : rows | std::views::reverse) {
        if (row.summary) {
            copied = later;
            isBeforeSummary = true;
            isAmongSummarised = false;
        } else if (row.undone && copied.contains(row.identity) && row.identity != 0) {
            row.undone = false;
            carried << row.id;
        } else if (isBeforeSummary && !row.undone) {
            isAmongSummarised = isAmongSummarised || row.archived;
            if (isAmongSummarised)
                copied.remove(row.identity);
            else
                copied.insert(row.identity); // the first messages are written again before the summary
        }
        if (!row.undone)
            later << row.identity;
    }
    return carried;
}

QSet<qint64> findCopies(const std::vector<RowOutline> &rows, const std::vector<RowOutline> &parentRows)
{
    const IndexedRows own(rows);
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
        const std::vector<RowOutline> parent = IndexedRows(parentRows).rows;
        size_t start = 0; // of the conversation as it stood at the time: the parent may have been compacted since
        for (size_t from = 1; from < parent.size(); ++from) {
            const bool opensGeneration =
                parent[from].identity == parent.front().identity || parent[from].archived != parent[from - 1].archived;
            if (opensGeneration &&
                commonStart(Run(parent).subspan(from), all) >= commonStart(Run(parent).subspan(start), all))
                start = from;
        }
        const Run inherited = Run(parent).subspan(start);
        const size_t head = commonStart(inherited, all);
        if (!own.summaries.empty() && own.summaries.front().first <= head)
            markHeadAndTail(inherited, 0);
        else
            mark(0, head);
    }

    const auto firstLive = static_cast<size_t>(std::ranges::find(all, false, &RowOutline::archived) - all.begin());
    size_t generation = 0; // where the conversation as the model last saw it starts
    for (const auto &[summary, time] : own.summaries) {
        if (summary <= generation || generation >= firstLive)
            continue;
        const size_t head =
            summary >= firstLive ? summary - firstLive : repeatedHead(all.subspan(generation, summary - generation));
        const Run earlier = all.subspan(generation, summary - head - generation);
        generation = summary - head;
        mark(generation, commonStart(earlier, all.subspan(generation, head)));
        mark(summary, repeatedTail(earlier, writtenAtOnce(earlier, all.subspan(summary), time)));
    }
    if (generation < firstLive && firstLive < all.size()) // a compaction that left no summary that we know
        markHeadAndTail(all.subspan(generation, firstLive - generation), firstLive);
    return copies;
}

} // namespace mos
