#pragma once

#include <QStringList>

namespace mos {

// Follows a Markdown text line by line, to know whether a line is in a code fence.
class FenceTracker
{
public:
    void read(QStringView line);

    [[nodiscard]] bool isOpen() const { return !m_closing.isEmpty(); }
    [[nodiscard]] const QString &openingLine() const { return m_opening; }
    [[nodiscard]] const QString &closingLine() const { return m_closing; }

private:
    QString m_opening;
    QString m_closing;
};

// Whether it is the line of dashes under a table's header.
bool isTableRule(QStringView line);

// The text in a code fence that nothing inside it can close.
QString fenced(const QString &text, const QString &language = {});

// On one line, with nothing in it that Markdown or HTML would act on.
QString escapedForMarkdown(const QString &text);

// A fence that a message leaves open would swallow whatever is put after it.
QString withFenceClosed(const QString &markdown);

// Parts of about `limit` characters that each render alone: cut at a blank line if there is one, with a code fence
// closed before the cut and opened again after it, and a table's head repeated.
QStringList splitMarkdown(const QString &markdown, qsizetype limit);

} // namespace mos
