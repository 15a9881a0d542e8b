#pragma once

#include "base/result.h"

namespace mos {

// A text as people save it: in any encoding that ICU can tell, with any line ends.
class TextFile
{
public:
    explicit TextFile(const QByteArray &bytes);

    [[nodiscard]] const QByteArray &bytes() const { return m_bytes; }
    // Why the text is not the whole file, which must then not be written over. Empty if it is.
    [[nodiscard]] const QString &problem() const { return m_problem; }
    // With its own line ends.
    [[nodiscard]] const QString &text() const { return m_text; }
    [[nodiscard]] QString textWithLf() const;
    // An edit of textWithLf(). The lines that it leaves keep their own ends, which may be mixed.
    [[nodiscard]] QString withItsLineEnds(const QString &edited) const;
    // Another text, saved the same way. It becomes UTF-8 if its encoding cannot hold it.
    [[nodiscard]] QByteArray encode(const QString &text) const;
    // Without a change of encoding.
    [[nodiscard]] bool canEncode(const QString &text) const;

private:
    QByteArray m_bytes;
    QByteArray m_charset;
    QString m_text;
    QString m_problem;
    bool m_hasMark = false;
};

QString withLf(QString text);
// The first that the text uses.
QString lineEndOf(const QString &text);
// It comes with LF.
Result<QString> readTextFile(const QString &path);
// As much as can be made out, to look for something in it. Empty if there is no such file.
QString legibleTextIn(const QString &path);

} // namespace mos
