#include "layers/fabric/records/opening.h"

#include "base/clock.h"
#include "layers/fabric/records/entry_queries.h"
#include "layers/fabric/records/hand_offs.h"
#include "text/block_format.h"
#include "text/unicode.h"

namespace mos {

namespace {

constexpr int maxInSection = 5;
constexpr int maxEntriesTried = 60; // for the latest, since most are notes on sessions
constexpr double maxReviewAgeSeconds = 30.0 * secondsPerDay;
constexpr qsizetype maxSummaryLength = 160;

// Another agent wrote it, so it is quoted and kept to one line.
QString lineFor(const FabricEntry &entry)
{
    const auto brief = [](const QString &text, qsizetype limit) {
        return safeLeft(text.simplified(), limit).toString();
    };
    const QString subject = entry.value(field::reviewOf);
    return "- " + brief(entry.ref(), 60) + (subject.isEmpty() ? QString() : " on " + brief(subject, 60)) + ", " +
           block::item(
               brief(entryTimestamp(entry.time).left(10) + ' ' + entry.value(field::type), block::maxLabelLength),
               abridged(entry.summary(), maxSummaryLength).simplified());
}

} // namespace

Opening Opening::of(Database &db, const std::vector<qint64> &scopeIds, const QString &agent, int budget, double now,
                    const std::function<bool(const FabricEntry &)> &isNews)
{
    struct Section
    {
        QString heading;
        std::vector<FabricEntry> entries{};
        QString lines{};
    };
    std::array<Section, 3> sections = {{{"Open work for you (finish it with an entry that revises it):"},
                                        {"Reviews of your work:"},
                                        {"Recent fabric entries:"}}};
    std::set<qint64> waiting;
    for (const HandOffKind kind : {HandOffKind::Task, HandOffKind::Review}) {
        for (HandOff &handOff : handOffsOf(
                 db, kind, {.scopeIds = scopeIds, .agent = agent, .addressedToo = false, .limit = maxInSection})) {
            const bool isStale = kind == HandOffKind::Review && handOff.entry.time < now - maxReviewAgeSeconds;
            if (waiting.insert(handOff.entry.id).second && !isStale)
                sections.at(static_cast<size_t>(kind)).entries.push_back(std::move(handOff.entry));
        }
    }
    for (FabricEntry &entry : recentEntries(db, scopeIds, maxEntriesTried, [](const QString &) { return true; })) {
        if (sections.back().entries.size() < maxInSection && !waiting.contains(entry.id) && isNews(entry))
            sections.back().entries.push_back(std::move(entry));
    }

    Opening opening;
    qsizetype room = budget + 1; // the first heading has no line end before it
    const auto add = [&](Section &section, size_t place) {
        if (place >= section.entries.size())
            return;
        const QString line =
            (section.lines.isEmpty() ? '\n' + section.heading : QString()) + '\n' + lineFor(section.entries[place]);
        if (codePointCount(line) > room)
            return;
        room -= codePointCount(line);
        section.lines += line;
        opening.entryIds.push_back(section.entries[place].id);
    };
    for (size_t place = 0; place < maxInSection; ++place) {
        add(sections[0], place);
        add(sections[1], place);
    }
    for (size_t place = 0; place < maxInSection; ++place)
        add(sections[2], place);
    opening.text = QString(sections[0].lines + sections[1].lines + sections[2].lines).trimmed();
    return opening;
}

} // namespace mos
