#include "layers/wiki/records/marked_section.h"

#include "base/hash.h"
#include "text/patch.h"

#include <QRegularExpression>
#include <QSet>

namespace mos {

namespace {

bool isBlank(const QString &line)
{
    return QStringView(line).trimmed().isEmpty();
}

QSet<qint64> setOf(const std::vector<qint64> &hashes)
{
    return {hashes.begin(), hashes.end()};
}

} // namespace

std::vector<MarkedSection> MarkedSection::allIn(const QString &text)
{
    static const QRegularExpression mark(R"(^<!-- (?:memory-os (\w+) (\w+)|/memory-os) -->$)",
                                         QRegularExpression::MultilineOption);
    std::vector<MarkedSection> sections;
    if (!text.contains(opening))
        return sections;
    QRegularExpressionMatch open;
    for (const QRegularExpressionMatch &match : mark.globalMatch(text)) {
        if (const auto kind = sectionKindNames.find(open.captured(1)); kind && match.capturedLength(1) == 0) {
            const QStringList lines =
                text.sliced(open.capturedEnd(), match.capturedStart() - open.capturedEnd()).split('\n');
            sections.push_back({*kind, open.captured(2), lines.sliced(1, lines.size() - 2), open.capturedStart(),
                                match.capturedEnd()});
        }
        open = match;
    }
    return sections;
}

std::optional<MarkedSection> MarkedSection::find(const QString &text, const QString &key)
{
    const std::vector<MarkedSection> sections = allIn(text);
    const auto found = std::ranges::find(sections, key, &MarkedSection::key);
    return found == sections.end() ? std::nullopt : std::optional(*found);
}

QString MarkedSection::keyFor(const QStringList &identity)
{
    return QString::number(static_cast<quint64>(stableHash(identity.join('\n'))) >> 16U, 16);
}

QString MarkedSection::text() const
{
    return (QStringList(opening + sectionKindNames[kind] + ' ' + key + " -->") << lines << "<!-- /memory-os -->")
        .join('\n');
}

bool MarkedSection::repeats(const QString &line) const
{
    static const QRegularExpression ofFacts(R"(^## (?:Summary|Facts)$|\(fact \d+, [\d-]+\)$)");
    static const QRegularExpression ofRelated(R"(^## Related$|^- \[\[[^]]*\]\]$)");
    static const QRegularExpression ofList(R"(^## |^- \[\[[^]]*\]\](?:$|: )|^- [\d-]+ \d\d:\d\d `)");
    if (kind == SectionKind::List)
        return line.contains(ofList);
    return kind >= SectionKind::Facts && line.contains(kind == SectionKind::Facts ? ofFacts : ofRelated);
}

QString withMarksBlanked(QString text, bool repeatsToo)
{
    for (const MarkedSection &section : MarkedSection::allIn(text)) {
        QStringList lines = section.text().split('\n');
        for (QString &line : lines) {
            if (&line == &lines.front() || &line == &lines.back() || (repeatsToo && section.repeats(line)))
                line.fill(' ');
        }
        text.replace(section.begin, section.end - section.begin, lines.join('\n'));
    }
    return text;
}

std::vector<qint64> hashesOf(const QStringList &lines)
{
    std::vector<qint64> hashes;
    for (const QString &line : lines) {
        if (!isBlank(line))
            hashes.push_back(lineHash(line));
    }
    return hashes;
}

MergedLines::MergedLines(const std::vector<qint64> &written, const QStringList &present, const QStringList &wanted)
{
    const QSet<qint64> wasWritten = setOf(written);
    const QSet<qint64> isPresent = setOf(hashesOf(present));
    const QSet<qint64> isWanted = setOf(hashesOf(wanted));
    const auto isOutdated = [&](qint64 hash) { return !isPresent.contains(hash) && !isWanted.contains(hash); };

    QHash<qint64, QStringList> theirs; // by the line of ours that they follow; 0 for the start
    QStringList run;
    qint64 anchor = 0;
    auto passed = written.begin();
    const auto endRun = [&](auto reached) {
        if (!std::ranges::all_of(run, isBlank)) {
            theirs[anchor] << run;
            if (std::any_of(passed, reached, isOutdated))
                stale << run;
        }
        run.clear();
    };
    for (const QString &line : present) {
        const qint64 hash = lineHash(line);
        if (!wasWritten.contains(hash) && !isWanted.contains(hash)) {
            run << line;
            continue;
        }
        const auto reached = std::find(passed, written.end(), hash);
        endRun(reached == written.end() ? passed : reached);
        passed = reached == written.end() ? passed : reached;
        anchor = isWanted.contains(hash) ? hash : anchor;
    }
    endRun(written.end());
    stale.removeIf(isBlank);

    lines = theirs.take(0);
    for (const QString &line : wanted) {
        const qint64 hash = lineHash(line);
        if (isBlank(line) ? !lines.isEmpty() && !isBlank(lines.back())
                          : isPresent.contains(hash) || !wasWritten.contains(hash))
            lines << line << theirs.take(hash);
    }
}

} // namespace mos
