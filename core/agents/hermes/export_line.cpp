#include "agents/hermes/export_line.h"

#include "base/hash.h"

#include <QJsonDocument>

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace mos {
namespace {

constexpr qint64 maxValueSize = 128 << 20;
constexpr qsizetype pieceSize = 1 << 16;

// NOLINTBEGIN(readability-identifier-naming): the names are RapidJSON's

// One line of the file. The parser is not shown what is inside a message, so that a fault there costs only that one.
class LineStream
{
public:
    using Ch = char;

    LineStream(QFile &file, ExportLine &line) : m_file(file), m_line(line)
    {
        fill();
        m_at = m_piece.startsWith("\xef\xbb\xbf") ? 3 : 0;
    }

    [[nodiscard]] Ch Peek() const { return m_at < m_piece.size() ? m_piece.at(m_at) : '\0'; }
    Ch Take()
    {
        const Ch taken = Peek();
        advance();
        if (std::exchange(skipsNextObject, false))
            skipToClosingBracket();
        return taken;
    }
    [[nodiscard]] size_t Tell() const { return static_cast<size_t>(m_line.end - m_piece.size() + m_at); }
    static Ch *PutBegin() { return nullptr; }
    static void Put(Ch /*character*/) {}
    static size_t PutEnd(Ch * /*begin*/) { return 0; }

    // Returns false at the end of the line.
    bool advance()
    {
        m_at = std::min(m_at + 1, m_piece.size());
        if (m_at == m_piece.size() && m_at > 0 && !m_piece.endsWith('\n'))
            fill();
        return m_at < m_piece.size();
    }

    bool skipsNextObject = false;

private:
    void skipToClosingBracket()
    {
        bool isInString = false;
        for (qint64 depth = 1; m_at < m_piece.size(); advance()) {
            const char next = Peek();
            if (isInString && next == '\\')
                advance();
            else if (next == '"')
                isInString = !isInString;
            else if (!isInString && (depth += int(next == '{' || next == '[') - int(next == '}' || next == ']')) == 0)
                return;
        }
    }

    void fill()
    {
        m_piece.resize(pieceSize);
        m_piece.resize(std::max<qint64>(m_file.readLine(m_piece.data(), pieceSize), 0));
        m_at = 0;
        m_line.end += m_piece.size();
        if (!m_piece.isEmpty())
            m_line.hash =
                static_cast<qint64>(static_cast<quint64>(m_line.hash) * 31) ^ stableHash(QByteArrayView(m_piece));
    }

    QFile &m_file;
    ExportLine &m_line;
    QByteArray m_piece;
    qsizetype m_at = 0;
};

// Notes where the list of messages and its items lie. It is told of a bracket before the stream has passed it.
struct MessageFinder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, MessageFinder>
{
    MessageFinder(LineStream &from, std::vector<ExportLine::Span> &into) : stream(from), messages(into) {}

    [[nodiscard]] qint64 offset() const { return static_cast<qint64>(stream.Tell()); }

    bool Default()
    {
        if (isInList && depth == 2)
            messages.push_back({offset(), 0});
        return true;
    }
    bool Key(const char *name, rapidjson::SizeType length, bool /*copy*/)
    {
        followsKey = depth == 1 && std::string_view(name, length) == "messages";
        return true;
    }
    bool StartObject()
    {
        Default();
        stream.skipsNextObject = isInList && depth == 2;
        return ++depth > 0;
    }
    bool EndObject(rapidjson::SizeType /*members*/)
    {
        if (--depth == 2 && isInList)
            messages.back().size = offset() + 1 - messages.back().offset;
        return true;
    }
    bool StartArray()
    {
        Default();
        if (++depth == 2 && followsKey && listBegin == 0) {
            isInList = true;
            listBegin = offset() + 1;
        }
        return true;
    }
    bool EndArray(rapidjson::SizeType /*elements*/)
    {
        if (--depth == 1 && std::exchange(isInList, false))
            listEnd = offset();
        return true;
    }

    LineStream &stream;
    std::vector<ExportLine::Span> &messages;
    qint64 depth = 0;
    qint64 listBegin = 0;
    qint64 listEnd = 0;
    bool followsKey = false;
    bool isInList = false;
};

// NOLINTEND(readability-identifier-naming)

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
    const qint64 begin = line.end = file.pos();
    LineStream stream(file, line);
    MessageFinder found(stream, line.messages);
    const rapidjson::ParseResult parsed = rapidjson::Reader().Parse < rapidjson::kParseIterativeFlag |
                                          rapidjson::kParseTrailingCommasFlag > (stream, found);
    line.isBlank = parsed.Code() == rapidjson::kParseErrorDocumentEmpty && !stream.advance();
    if (!parsed) {
        line.fault = stream.Peek() == 0 && found.depth > 0
                         ? QObject::tr("it is cut short")
                         : QObject::tr("it is not valid JSON (%1)")
                               .arg(QString(rapidjson::GetParseError_En(parsed.Code())).chopped(1));
    }
    while (stream.advance())
        continue;
    using Range = std::pair<qint64, qint64>;
    for (const auto &[from, to] : {Range(begin, found.listBegin), Range(std::max(begin, found.listEnd), line.end)}) {
        if (parsed && from < to && file.seek(from))
            line.outside += file.read(std::min(to - from, maxValueSize));
    }
    file.seek(line.end);
    return line;
}

Result<QJsonObject> ExportLine::session() const
{
    auto object = fault.isEmpty() ? parseObject(outside.trimmed()) : invalidInput(fault);
    if (!object)
        return object;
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
    if (span.size == 0)
        return invalidInput(QObject::tr("it is not a JSON object"));
    file.seek(span.offset);
    return parseObject(file.read(span.size));
}

} // namespace mos
