#include "agents/streams/json_records.h"

#include <QJsonDocument>

namespace mos {
namespace {

void extend(JsonRecord &record, QByteArrayView bytes)
{
    record.isTooLarge = record.isTooLarge || record.bytes.size() + bytes.size() > JsonRecord::maxSize;
    if (record.isTooLarge)
        record.bytes.clear();
    else
        record.bytes.append(bytes);
}

// Calls `take` with each block, and the number of bytes before it. The text must be UTF-8, with a mark or without.
Result<> forEachBlock(const ByteStream &stream, const std::function<Result<>(QByteArrayView, qint64)> &take)
{
    for (qint64 offset = 0;;) {
        const auto block = stream();
        if (!block || block->isEmpty())
            return block ? Result<>() : block.error();
        const bool isWide = block->startsWith("\xff\xfe") || block->startsWith("\xfe\xff") ||
                            (block->size() > 1 && (block->at(0) == 0) != (block->at(1) == 0));
        if (offset == 0 && isWide)
            return invalidInput(QObject::tr("it is UTF-16 or UTF-32 text; save it as UTF-8"));
        const qsizetype mark = offset == 0 && block->startsWith("\xef\xbb\xbf") ? 3 : 0;
        if (auto taken = take(block->sliced(mark), offset + mark); !taken)
            return taken;
        offset += block->size();
    }
}

// Follows strings and brackets, and nothing else of JSON.
class ItemSplitter
{
public:
    explicit ItemSplitter(const RecordVisitor &visit) : m_visit(visit) {}

    Result<> take(QByteArrayView block, qint64 offset)
    {
        qsizetype begin = 0;
        for (qsizetype at = 0; at < block.size(); ++at) {
            const char next = block[at];
            if (!m_isInItem && !takeBetweenItems(next))
                return invalidInput(QObject::tr("it is not a JSON list of objects"));
            if (!m_isInItem) {
                begin = at + 1;
            } else if (m_isInString) {
                m_isInString = m_isEscaped || next != '"';
                m_isEscaped = !m_isEscaped && next == '\\';
            } else if (m_depth == 0 && (next == ',' || next == ']')) {
                m_isInItem = false;
                m_isClosed = next == ']';
                extend(m_record, block.sliced(begin, at - begin));
                begin = at + 1;
                m_record.end = offset + at;
                if (auto visited = m_visit(std::exchange(m_record, {.number = m_record.number + 1})); !visited)
                    return visited;
            } else {
                m_isInString = next == '"';
                m_depth += next == '{' || next == '[' ? 1 : (next == '}' || next == ']' ? -1 : 0);
            }
        }
        if (m_isInItem)
            extend(m_record, block.sliced(begin));
        return {};
    }

    [[nodiscard]] bool isComplete() const { return m_isClosed; }

private:
    bool takeBetweenItems(char next)
    {
        if (next == ' ' || next == '\n' || next == '\r' || next == '\t')
            return true;
        if (!std::exchange(m_isOpened, true) || m_isClosed)
            return next == '[' && !m_isClosed;
        m_isClosed = next == ']';
        m_isInItem = !m_isClosed;
        return true;
    }

    const RecordVisitor &m_visit;
    JsonRecord m_record{.number = 1};
    qint64 m_depth = 0; // within the item
    bool m_isOpened = false;
    bool m_isInItem = false;
    bool m_isInString = false;
    bool m_isEscaped = false;
    bool m_isClosed = false;
};

} // namespace

Result<QJsonObject> JsonRecord::parse() const
{
    if (isTooLarge)
        return invalidInput(QObject::tr("it is larger than %1 MiB").arg(maxSize >> 20));
    QJsonParseError failure;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &failure);
    if (document.isObject())
        return document.object();
    if (failure.error == QJsonParseError::IllegalUTF8String)
        return invalidInput(QObject::tr("it is not UTF-8 text"));
    return invalidInput(failure.error == QJsonParseError::NoError
                            ? QObject::tr("it is not a JSON object")
                            : QObject::tr("it is not valid JSON (%1)").arg(failure.errorString()));
}

Result<> forEachLine(const ByteStream &stream, const RecordVisitor &visit)
{
    JsonRecord line{.number = 1};
    const auto finish = [&] {
        const JsonRecord whole = std::exchange(line, {.number = line.number + 1});
        return whole.isTooLarge || !QByteArrayView(whole.bytes).trimmed().isEmpty() ? visit(whole) : Result<>();
    };
    auto done = forEachBlock(stream, [&](QByteArrayView block, qint64 offset) -> Result<> {
        qsizetype begin = 0;
        for (qsizetype end = block.indexOf('\n'); end >= 0; begin = end + 1, end = block.indexOf('\n', begin)) {
            extend(line, block.sliced(begin, end - begin));
            line.end = offset + end;
            if (auto visited = finish(); !visited)
                return visited;
        }
        extend(line, block.sliced(begin));
        line.end = offset + block.size();
        return {};
    });
    line.isCutShort = true;
    return done ? finish() : done;
}

Result<> forEachItem(const ByteStream &stream, const RecordVisitor &visit)
{
    ItemSplitter splitter(visit);
    auto done = forEachBlock(stream, std::bind_front(&ItemSplitter::take, &splitter));
    return !done || splitter.isComplete() ? done : invalidInput(QObject::tr("it is cut short"));
}

} // namespace mos
