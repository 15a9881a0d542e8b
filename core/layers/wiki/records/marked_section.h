#pragma once

#include "base/names.h"

#include <QStringList>

#include <vector>

namespace mos {

// The last three only repeat what the memory has elsewhere.
enum class SectionKind { Source, Agent, Facts, Related, List };
inline const Names<SectionKind> sectionKindNames = {"source", "agent", "facts", "related", "list"};

// A part of a page that automation made, between two HTML comments.
struct MarkedSection
{
    static inline const QString opening = QStringLiteral("<!-- memory-os ");

    static std::vector<MarkedSection> allIn(const QString &text);
    static std::optional<MarkedSection> find(const QString &text, const QString &key);
    static QString keyFor(const QStringList &identity);
    // With its marks, and no line end after them.
    [[nodiscard]] QString text() const;
    // Whether this line of it is one of those that only repeat.
    [[nodiscard]] bool repeats(const QString &line) const;

    SectionKind kind = SectionKind::Source;
    QString key{};
    QStringList lines{};
    qsizetype begin = 0;
    qsizetype end = 0;
};

// The text with spaces for the marks, and optionally for the lines that only repeat, so that all else stays in place.
QString withMarksBlanked(QString text, bool repeatsToo);

// Those that are not blank.
std::vector<qint64> hashesOf(const QStringList &lines);

// A section's new lines. Those that a person added or reworded stay, and those that they took out stay out.
struct MergedLines
{
    MergedLines(const std::vector<qint64> &written, const QStringList &present, const QStringList &wanted);

    QStringList lines;
    QStringList stale; // a person's wording of lines that are no longer wanted
};

} // namespace mos
