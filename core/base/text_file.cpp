#include "base/text_file.h"

#include "base/charset.h"
#include "base/files.h"

#include <QRegularExpression>

namespace mos {
namespace {

// A few words are too little to tell one code page from another, so what comes out must look like words.
bool isMojibake(const QString &text)
{
    static const QRegularExpression garbled(
        R"([ÂÃĂ][^\x00-\x7f]|â€|[\x{a1}-\x{ff}]{4})" // UTF-8 with a stray byte, or another script
        R"(|[\x{80}-\x{9f}ˆ˜ƒ]|[a-z]{3}³|[a-z][ÒÓÔÕŠŒŽŸ]|[a-z][‡‰‹›³¹¿±][a-z]|(?<!\pL)Ò[^Ó\n]+Ó)" // Mac Roman, or
                                                                                                  // Central European
        R"(|\A(?![\s\S]*[áéíóúæ])[\s\S]*(?:[ýÝ]|\pLþ))"); // Turkish, unless it has Icelandic's vowels
    return text.contains(garbled);
}

} // namespace

TextFile::TextFile(const QByteArray &bytes) : m_bytes(bytes), m_charset(charsetOf(bytes))
{
    const auto decoded = decodedFrom(m_charset, bytes);
    const bool isReadable = decoded && (m_charset.startsWith("UTF") || !isMojibake(*decoded));
    m_text = isReadable ? *decoded : QString::fromUtf8(bytes);
    m_hasMark = m_text.startsWith(QChar::ByteOrderMark);
    m_text.remove(0, m_hasMark ? 1 : 0);
    const auto lineOf = [this](QChar c) { return m_text.left(m_text.indexOf(c)).count('\n') + 1; };
    if (m_text.contains(QChar::Null))
        m_problem = QObject::tr("It is not text: line %1 has a NUL byte.").arg(lineOf(QChar::Null));
    else if (!isReadable)
        m_problem = QObject::tr("Its encoding cannot be told: line %1 has bytes that are not UTF-8. Mend them, or save "
                                "it as UTF-8.")
                        .arg(lineOf(QChar::ReplacementCharacter));
}

QString TextFile::textWithLf() const
{
    return withLf(m_text);
}

QString TextFile::withItsLineEnds(const QString &edited) const
{
    static const QRegularExpression line(R"(([^\r\n]*)(\r\n?|\n))");
    const QString usual = lineEndOf(m_text);
    if (m_text == textWithLf().replace('\n', usual))
        return QString(edited).replace('\n', usual);
    QStringList lines;
    QStringList ends;
    for (const QRegularExpressionMatch &match : line.globalMatch(m_text)) {
        lines << match.captured(1);
        ends << match.captured(2);
    }
    QStringList fresh = edited.split('\n');
    const QString last = fresh.takeLast();
    // Between the lines that open and close both, one is known by its words, or else by its place.
    const qsizetype head = std::ranges::mismatch(lines, fresh).in1 - lines.begin();
    const qsizetype most = std::min(lines.size(), fresh.size()) - head;
    const qsizetype tail = std::mismatch(lines.rbegin(), lines.rbegin() + most, fresh.rbegin()).first - lines.rbegin();
    QHash<QString, QStringList> endsOf;
    for (qsizetype at = head; at < lines.size() - tail; ++at)
        endsOf[lines[at]] << ends[at];
    QString text;
    for (qsizetype at = 0; at < fresh.size(); ++at) {
        text += fresh[at];
        if (at >= fresh.size() - tail)
            text += ends[at + lines.size() - fresh.size()];
        else if (at >= head && !endsOf.value(fresh[at]).isEmpty())
            text += endsOf[fresh[at]].takeFirst();
        else
            text += at < lines.size() - tail ? ends[at] : usual;
    }
    return text + last;
}

QString withLf(QString text)
{
    return text.replace("\r\n", "\n").replace('\r', '\n');
}

QByteArray TextFile::encode(const QString &text) const
{
    return encodedIn(m_charset, m_hasMark ? QChar(QChar::ByteOrderMark) + text : text).value_or(text.toUtf8());
}

bool TextFile::canEncode(const QString &text) const
{
    return m_charset.startsWith("UTF") || encodedIn(m_charset, text);
}

QString lineEndOf(const QString &text)
{
    static const QRegularExpression lineEnd(R"(\r\n?|\n)");
    const QString found = lineEnd.match(text).captured();
    return found.isEmpty() ? "\n" : found;
}

Result<QString> readTextFile(const QString &path)
{
    const auto bytes = readFile(path);
    if (!bytes)
        return bytes.error();
    const TextFile file(*bytes);
    if (!file.problem().isEmpty())
        return invalidInput(QObject::tr("%1 cannot be read. %2").arg(path, file.problem()));
    return file.textWithLf();
}

QString legibleTextIn(const QString &path)
{
    return TextFile(readFile(path).valueOr({})).textWithLf();
}

} // namespace mos
