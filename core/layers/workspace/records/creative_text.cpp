#include "layers/workspace/records/creative_text.h"

#include "text/unicode.h"

#include <QRegularExpression>

namespace mos {
namespace {

constexpr qsizetype maxBullets = 5;
constexpr qsizetype maxBulletLength = 180;
const QString cyclesLabel = QStringLiteral("cycles:");

QString headingOf(CreativeText::Section section)
{
    return section == CreativeText::Section::Questions ? "## open questions" : "## learnings";
}

bool isBullet(const QString &line)
{
    return line.startsWith(u"- ") || line.startsWith(u"* ");
}

} // namespace

CreativeText::CreativeText(const QString &text)
    : m_lines(
          (text.trimmed().isEmpty() ? "# CREATIVE\n\n## open questions\n\n## learnings\n\ncycles: 0" : text.trimmed())
              .split('\n'))
{}

QString CreativeText::bulletFor(const QString &summary)
{
    QString bullet = summary.simplified();
    if (bullet.size() > maxBulletLength)
        bullet = safeLeft(bullet, maxBulletLength - 2).toString() + u'…';
    return bullet.count('`') % 2 == 0 ? bullet : bullet + '`';
}

QStringList CreativeText::bullets() const
{
    QStringList found;
    for (const QString &line : m_lines) {
        if (isBullet(line))
            found << line.sliced(2).trimmed();
    }
    return found;
}

// From its heading to the line after its last; both are the end if there is no such section.
std::pair<qsizetype, qsizetype> CreativeText::linesOf(Section section) const
{
    const qsizetype last = cyclesLine();
    qsizetype heading = 0;
    while (heading < last && m_lines[heading].simplified().compare(headingOf(section), Qt::CaseInsensitive) != 0)
        ++heading;
    qsizetype end = std::min(heading + 1, last);
    while (end < last && !m_lines[end].startsWith('#'))
        ++end;
    return {heading, end};
}

qsizetype CreativeText::cyclesLine() const
{
    static const QRegularExpression count(R"(cycles: *\d+\s*)");
    const qsizetype line = m_lines.lastIndexOf(count);
    return line < 0 ? m_lines.size() : line;
}

qint64 CreativeText::cycles() const
{
    return m_lines.value(cyclesLine()).mid(cyclesLabel.size()).toLongLong();
}

void CreativeText::add(Section section, const QString &summary, const QStringList &ours)
{
    const QString bullet = bulletFor(summary);
    removeIf([&](const QString &other) { return other == bullet; });
    auto [heading, end] = linesOf(section);
    if (heading == end) {
        if (heading > 0 && !m_lines[heading - 1].isEmpty())
            m_lines.insert(heading++, QString());
        m_lines.insert(heading, QString());
        m_lines.insert(heading, headingOf(section));
        end = heading + 1;
    }
    while (m_lines[end - 1].trimmed().isEmpty())
        --end;
    m_lines.insert(end, "- " + bullet);
    const auto others = std::count_if(m_lines.cbegin() + heading, m_lines.cbegin() + end, isBullet);
    for (qsizetype line = heading; others >= maxBullets && line < end; ++line) {
        if (isBullet(m_lines[line]) && (others == maxBullets || ours.contains(m_lines[line].sliced(2).trimmed())))
            return m_lines.removeAt(line);
    }
}

void CreativeText::removeIf(const std::function<bool(const QString &)> &matches)
{
    m_lines.removeIf([&](const QString &line) { return isBullet(line) && matches(line.sliced(2).trimmed()); });
}

void CreativeText::addCycles(qint64 count)
{
    if (count == 0)
        return;
    const QString line = cyclesLabel + ' ' + QString::number(cycles() + count);
    if (cyclesLine() < m_lines.size())
        m_lines[cyclesLine()] = line;
    else
        m_lines << QString() << line;
}

void CreativeText::follow(const CreativeText &from, const CreativeText &to)
{
    const QStringList before = from.bullets();
    const QStringList after = to.bullets();
    removeIf([&](const QString &bullet) { return before.contains(bullet) && !after.contains(bullet); });
    for (const Section section : {Section::Questions, Section::Learnings}) {
        const auto [heading, end] = to.linesOf(section);
        for (const QString &line : to.m_lines.sliced(heading, end - heading)) {
            if (isBullet(line) && !before.contains(line.sliced(2).trimmed()))
                add(section, line.sliced(2));
        }
    }
    addCycles(to.cycles() - from.cycles());
}

bool CreativeText::saysAnything() const
{
    return std::ranges::any_of(m_lines, [](const QString &line) {
        return !line.trimmed().isEmpty() && !line.startsWith('#') && !line.startsWith(cyclesLabel);
    });
}

} // namespace mos
