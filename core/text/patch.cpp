#include "text/patch.h"

#include "base/hash.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <dtl/dtl.hpp>

namespace mos {

namespace {

QStringList linesOf(const FileText &text)
{
    return text ? text->split('\n') : QStringList();
}

qint64 hashAt(const QStringList &lines, qsizetype at)
{
    return at < 0 || at >= lines.size() ? 0 : lineHash(lines[at]);
}

// Where its lines and the most of their neighbours are, nearest to where they were.
std::optional<qsizetype> placeOf(const Patch::Hunk &hunk, const QStringList &lines, qsizetype expected)
{
    const bool isTelling = !hunk.removed.join(QString()).trimmed().isEmpty();
    std::optional<qsizetype> best;
    std::pair<int, qsizetype> bestRank;
    for (qsizetype at = 0; at + hunk.removed.size() <= lines.size(); ++at) {
        if (!std::equal(hunk.removed.begin(), hunk.removed.end(), lines.begin() + at))
            continue;
        const int neighbours = static_cast<int>(hashAt(lines, at - 1) == hunk.above) +
                               static_cast<int>(hashAt(lines, at + hunk.removed.size()) == hunk.below);
        const std::pair rank(-neighbours, std::abs(at - expected));
        // The start of the text is always there, so it tells nothing.
        if ((isTelling || neighbours > (hunk.above == 0 ? 1 : 0)) && (!best || rank < bestRank))
            std::tie(best, bestRank) = std::pair(at, rank);
    }
    return best;
}

} // namespace

qint64 lineHash(const QString &line)
{
    return stableHash(QStringView(line).trimmed());
}

Patch Patch::between(const FileText &before, const FileText &after)
{
    const QStringList old = linesOf(before);
    const QStringList fresh = linesOf(after);
    dtl::Diff<QString> diff({old.begin(), old.end()}, {fresh.begin(), fresh.end()});
    diff.compose();
    Patch patch{.creates = !before && after, .deletes = before && !after};
    qsizetype at = 0;
    bool isOpen = false;
    for (const auto &[line, step] : diff.getSes().getSequence()) {
        if (step.type != dtl::SES_COMMON && !isOpen)
            patch.hunks.push_back({.line = at, .above = hashAt(old, at - 1)});
        isOpen = step.type != dtl::SES_COMMON;
        at += step.type == dtl::SES_ADD ? 0 : 1;
        if (isOpen) {
            Hunk &hunk = patch.hunks.back();
            (step.type == dtl::SES_ADD ? hunk.added : hunk.removed) << line;
            hunk.below = hashAt(old, at);
        }
    }
    return patch;
}

Patch Patch::fromJson(const QString &json)
{
    const QJsonObject object = QJsonDocument::fromJson(json.toUtf8()).object();
    Patch patch{.creates = object["creates"].toBool(), .deletes = object["deletes"].toBool()};
    for (const auto &each : object["hunks"].toArray()) {
        const QJsonObject hunk = each.toObject();
        patch.hunks.push_back({hunk["line"].toInteger(), hunk["removed"].toVariant().toStringList(),
                               hunk["added"].toVariant().toStringList(), hunk["above"].toInteger(),
                               hunk["below"].toInteger()});
    }
    return patch;
}

QString Patch::toJson() const
{
    QJsonArray all;
    for (const Hunk &hunk : hunks)
        all.append(QJsonObject{{"line", hunk.line},
                               {"removed", QJsonArray::fromStringList(hunk.removed)},
                               {"added", QJsonArray::fromStringList(hunk.added)},
                               {"above", hunk.above},
                               {"below", hunk.below}});
    return QString::fromUtf8(QJsonDocument(QJsonObject{{"hunks", all}, {"creates", creates}, {"deletes", deletes}})
                                 .toJson(QJsonDocument::Compact));
}

Result<FileText> Patch::appliedTo(const FileText &text) const
{
    if (creates == text.has_value())
        return invalidInput(creates ? QObject::tr("There is a page of that name by now.")
                                    : QObject::tr("The page is gone."));
    const Error changed =
        invalidInput(QObject::tr("Those lines have changed since. Undo the later change first, or edit the page."));
    QStringList lines = linesOf(text);
    qsizetype shift = 0;
    for (const Hunk &hunk : hunks) {
        const auto at = placeOf(hunk, lines, hunk.line + shift);
        if (!at)
            return changed;
        lines = lines.first(*at) + hunk.added + lines.sliced(*at + hunk.removed.size());
        shift = *at - hunk.line + hunk.added.size() - hunk.removed.size();
    }
    if (deletes)
        return lines.isEmpty() ? Result(FileText()) : changed;
    return FileText(lines.join('\n'));
}

std::optional<QString> mergedEdits(const QString &base, const QString &mine, const QString &theirs)
{
    std::vector<Patch::Hunk> hunks = Patch::between(base, mine).hunks;
    std::ranges::move(Patch::between(base, theirs).hunks, std::back_inserter(hunks));
    std::ranges::stable_sort(hunks, {},
                             [](const Patch::Hunk &hunk) { return std::pair(hunk.line, hunk.removed.size()); });
    const QStringList old = linesOf(base);
    QStringList merged;
    qsizetype copied = 0;
    const Patch::Hunk *last = nullptr;
    for (const Patch::Hunk &hunk : hunks) {
        const bool isSamePlace = last && last->line == hunk.line && last->removed == hunk.removed;
        if (isSamePlace && last->added == hunk.added)
            continue;
        if (isSamePlace || hunk.line < copied)
            return std::nullopt;
        merged << old.sliced(copied, hunk.line - copied) << hunk.added;
        copied = hunk.line + hunk.removed.size();
        last = &hunk;
    }
    return (merged + old.sliced(copied)).join('\n');
}

Patch Patch::reversed() const
{
    Patch back{.creates = deletes, .deletes = creates};
    qsizetype shift = 0;
    for (const Hunk &hunk : hunks) {
        back.hunks.push_back({hunk.line + shift, hunk.added, hunk.removed, hunk.above, hunk.below});
        shift += hunk.added.size() - hunk.removed.size();
    }
    return back;
}

QString Patch::addedText() const
{
    QStringList lines;
    for (const Hunk &hunk : hunks)
        lines << hunk.added;
    return lines.join('\n');
}

QString Patch::asDiff(const QString &context) const
{
    QHash<qint64, QString> known;
    for (const QString &line : context.split('\n'))
        known.insert(lineHash(line), line);
    QStringList diff;
    const auto add = [&](QChar sign, const QStringList &lines) {
        for (const QString &line : lines)
            diff << sign + line;
    };
    for (const Hunk &hunk : hunks) {
        diff << QString("@@ %1 @@").arg(QObject::tr("line %1").arg(hunk.line + 1));
        add(' ', known.contains(hunk.above) ? QStringList(known[hunk.above]) : QStringList());
        add('-', hunk.removed);
        add('+', hunk.added);
        add(' ', known.contains(hunk.below) ? QStringList(known[hunk.below]) : QStringList());
    }
    return diff.join('\n');
}

} // namespace mos
