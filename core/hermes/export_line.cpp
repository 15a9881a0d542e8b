#include "hermes/export_line.h"

#include "base/hash.h"

#include <QJsonDocument>

namespace mos {
namespace {

constexpr qint64 maxValueSize = 128 << 20;
constexpr qsizetype pieceSize = 1 << 16;

// Follows strings and brackets only. Whether the pieces are valid is left to the JSON parser.
class Splitter
{
public:
    explicit Splitter(ExportLine &line) : m_line(line) {}

    void feed(QByteArrayView piece, qint64 offset)
    {
        for (const char c : piece) {
            const bool wasInList = m_inList;
            if (m_inString)
                m_inString = std::exchange(m_escaped, !m_escaped && c == '\\') || c != '"';
            else
                follow(c, offset);
            if (!(wasInList && m_inList) && m_line.outside.size() < maxValueSize)
                m_line.outside += c;
            ++offset;
        }
    }

    [[nodiscard]] bool isBalanced() const { return m_depth == 0 && !m_inString; }

private:
    void follow(char c, qint64 offset)
    {
        const bool betweenMessages = m_inList && m_depth == 2;
        if (betweenMessages && (c == ',' || c == ']')) {
            if (m_messageStart >= 0)
                m_line.messages.push_back({m_messageStart, offset - m_messageStart});
            m_messageStart = -1;
            m_inList = c == ',';
        } else if (betweenMessages && m_messageStart < 0 && c != ' ' && c != '\t') {
            m_messageStart = offset;
        }
        if (c == '"') {
            m_inString = true;
        } else if (c == '{' || c == '[') {
            m_inList = m_inList || (m_depth == 1 && c == '[' && followsMessagesKey());
            ++m_depth;
        } else if (c == '}' || c == ']') {
            --m_depth;
        }
    }

    [[nodiscard]] bool followsMessagesKey() const
    {
        return m_line.outside.right(32).replace(' ', "").endsWith("\"messages\":");
    }

    ExportLine &m_line;
    qint64 m_depth = 0;
    qint64 m_messageStart = -1;
    bool m_inString = false;
    bool m_escaped = false;
    bool m_inList = false;
};

Result<QJsonObject> parseObject(const QByteArray &json)
{
    QJsonParseError failure;
    const QJsonDocument document = QJsonDocument::fromJson(json, &failure);
    if (failure.error != QJsonParseError::NoError)
        return invalidInput(QObject::tr("it is not valid JSON (%1)").arg(failure.errorString()));
    if (!document.isObject())
        return invalidInput(QObject::tr("it is not a JSON object"));
    return document.object();
}

} // namespace

ExportLine ExportLine::scan(QFile &file)
{
    ExportLine line;
    Splitter splitter(line);
    line.end = file.pos();
    QByteArray buffer(pieceSize, Qt::Uninitialized);
    for (bool ended = false; !ended;) {
        const qint64 size = file.readLine(buffer.data(), buffer.size());
        if (size <= 0)
            break;
        const QByteArrayView piece(buffer.constData(), size);
        splitter.feed(piece, line.end);
        line.hash = static_cast<qint64>(static_cast<quint64>(line.hash) * 31) ^ stableHash(piece);
        line.end += size;
        ended = piece.endsWith('\n');
    }
    line.complete = splitter.isBalanced();
    return line;
}

Result<QJsonObject> ExportLine::session() const
{
    auto object = parseObject(outside.trimmed());
    if (!object)
        return complete || !outside.startsWith('{') ? object : invalidInput(QObject::tr("it is cut short"));
    const QJsonValue id = object->value(u"id");
    if (id.toString().trimmed().isEmpty() && !id.isDouble())
        return invalidInput(QObject::tr("it has no session id"));
    if (!object->value(u"messages").isArray())
        return invalidInput(QObject::tr("it has no list of messages"));
    return object;
}

Result<QJsonObject> ExportLine::message(QFile &file, Span span)
{
    if (span.size > maxValueSize)
        return invalidInput(QObject::tr("it is larger than %1 MiB").arg(maxValueSize >> 20));
    file.seek(span.offset);
    return parseObject(file.read(span.size));
}

} // namespace mos
