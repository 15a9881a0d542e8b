#pragma once

#include <QStringList>

#include <functional>

namespace mos {

// CREATIVE.md: a title, the last open questions and learnings, and a count of sessions. Lines that it has no reason to
// change stay as they are.
class CreativeText
{
public:
    enum class Section { Questions, Learnings };

    // An empty text is a new file.
    explicit CreativeText(const QString &text);

    // One short line, with no backtick left open.
    static QString bulletFor(const QString &summary);

    [[nodiscard]] QStringList bullets() const;
    // The oldest of five makes room. A section with more was written by hand, and only one of `ours` goes from it.
    void add(Section section, const QString &summary, const QStringList &ours = {});
    void removeIf(const std::function<bool(const QString &bullet)> &matches);
    void addCycles(qint64 count);
    // Makes the changes to bullets and cycles that lie between the two.
    void follow(const CreativeText &from, const CreativeText &to);
    // Whether there is more than headings and the count.
    [[nodiscard]] bool saysAnything() const;
    [[nodiscard]] QString text() const { return m_lines.join('\n') + '\n'; }

private:
    [[nodiscard]] std::pair<qsizetype, qsizetype> linesOf(Section section) const;
    [[nodiscard]] qsizetype cyclesLine() const;
    [[nodiscard]] qint64 cycles() const;

    QStringList m_lines;
};

} // namespace mos
