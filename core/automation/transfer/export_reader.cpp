#include "automation/transfer/export_reader.h"

#include "base/clock.h"
#include "base/text_file.h"
#include "memory/export_format.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace mos {

namespace {

// Other tools put numbers in quotes and write times as dates. `unread` gets the fields that are neither.
QJsonValue withNumbersRestored(const QString &field, const QJsonValue &value, QStringList &unread)
{
    static const QStringList times = {"timestamp", "updated_at", "reworded_at", "used_at", "since", "until"};
    static const QStringList numbers = {"format", "id",         "message", "messages", "topic", "successor", "rival",
                                        "trust",  "retrievals", "helpful", "from",     "to",    "length",    "filter"};
    if (value.isObject()) {
        QJsonObject object = value.toObject();
        for (auto each = object.begin(); each != object.end(); ++each)
            each.value() = withNumbersRestored(each.key(), each.value(), unread);
        return object;
    }
    if (value.isArray()) {
        QJsonArray array;
        for (const auto &each : value.toArray())
            array.append(withNumbersRestored(field, each, unread));
        return array;
    }
    if (!value.isString() || (!times.contains(field) && !numbers.contains(field)))
        return value;
    bool isNumber = false;
    if (const double number = value.toString().toDouble(&isNumber); isNumber)
        return number;
    if (const auto time = times.contains(field) ? timeOf(value) : std::nullopt)
        return *time;
    unread << field;
    return value;
}

} // namespace

bool ExportReader::recognises(const QString &path)
{
    static const QRegularExpression header(
        R"(\A\s*\{(?:\s*"format"\s*:\s*\d+\s*,\s*"keys"|[^\r\n]*"record"\s*:\s*"memory-os-export"))");
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
           QString::fromLatin1(file.read(1 << 16).replace("\xef\xbb\xbf", "")).contains(header);
}

Result<QJsonObject> ExportReader::open()
{
    if (!m_file.open(QIODevice::ReadOnly))
        return invalidInput(QObject::tr("Cannot read %1: %2.").arg(m_file.fileName(), m_file.errorString()));
    if (m_file.peek(3) == "\xef\xbb\xbf")
        m_file.skip(3);
    auto header = atEnd() ? QJsonObject() : next();
    if (!header || header->value(u"record") != exported::headerKind)
        return invalidInput(
            QObject::tr("%1 does not begin as an export does: each record must be whole, on a line of its own.")
                .arg(m_file.fileName()));
    if (const int format = header->value(u"format").toInt(); format > exported::format)
        return invalidInput(
            QObject::tr("%1 was written by a newer Memory OS (format %2; this one reads up to %3). Upgrade to open it.")
                .arg(m_file.fileName())
                .arg(format)
                .arg(exported::format));
    return header;
}

bool ExportReader::atEnd()
{
    constexpr qint64 piece = 1 << 16;
    while (m_lines.isEmpty() || m_lines.front().trimmed().isEmpty()) {
        if (!m_lines.isEmpty()) {
            m_lines.removeFirst();
            ++m_line;
            continue;
        }
        QByteArray line;
        for (QByteArray part = m_file.readLine(piece); !part.isEmpty();
             part = part.endsWith('\n') ? QByteArray() : m_file.readLine(piece)) {
            if (line.size() <= maxLineMebibytes << 20)
                line += part;
        }
        if (line.isEmpty())
            return true;
        m_lines = line.trimmed().split('\r'); // JSON has none of its own
    }
    return false;
}

Result<QJsonObject> ExportReader::next()
{
    const QByteArray line = m_lines.takeFirst();
    ++m_line;
    if (line.size() > maxLineMebibytes << 20)
        return invalidInput(QObject::tr("it is longer than %1 MiB").arg(maxLineMebibytes));
    QJsonParseError failure;
    const TextFile text(line);
    if (!text.problem().isEmpty())
        return invalidInput(QObject::tr("its encoding cannot be told; save the file as UTF-8"));
    const QJsonDocument document = QJsonDocument::fromJson(text.text().toUtf8(), &failure);
    if (!document.isObject())
        return invalidInput(QObject::tr("it is not a JSON object (%1)").arg(failure.errorString()));
    QStringList unread;
    const QJsonObject record = withNumbersRestored({}, document.object(), unread).toObject();
    if (!unread.isEmpty())
        return invalidInput(QObject::tr("its %1 is neither a number nor an ISO 8601 date").arg(unread.front()));
    return record;
}

} // namespace mos
