#include "agents/hermes/export_file.h"

#include "base/clock.h"

#include <QDateTime>
#include <QStringDecoder>

namespace mos {
namespace {

constexpr int linesToTry = 1000;

} // namespace

Result<std::unique_ptr<ExportFile>> ExportFile::open(const QString &path, ProfileChooser profileFor)
{
    std::unique_ptr<ExportFile> source(new ExportFile(path, std::move(profileFor)));
    if (!source->m_file.open(QIODevice::ReadOnly))
        return invalidInput(QObject::tr("Cannot read %1: %2.").arg(path, source->m_file.errorString()));
    if (const auto kind = source->checkKind(); !kind)
        return kind.error();
    return source;
}

Result<> ExportFile::checkKind()
{
    const auto refusal = [&](const QString &what) {
        return invalidInput(QObject::tr("%1 is not a Hermes home or any history that can be imported: %2.")
                                .arg(m_file.fileName(), what));
    };
    const QByteArray start = m_file.peek(512);
    if (start.isEmpty())
        return refusal(QObject::tr("it is empty"));
    if (QStringConverter::encodingForData(start, u'{').value_or(QStringConverter::Utf8) != QStringConverter::Utf8)
        return refusal(QObject::tr("it is UTF-16 or UTF-32 text; save it as UTF-8"));
    if (start.startsWith("\x1f\x8b") || start.startsWith("PK\x03\x04"))
        return refusal(QObject::tr("it is compressed; unpack it first"));
    if (start.contains('\0') && !start.contains('{'))
        return refusal(QObject::tr("it is a binary file"));

    QString firstFault = QObject::tr("it is blank");
    for (int number = 1, faults = 0; number <= linesToTry && !m_file.atEnd(); ++number) {
        const ExportLine line = ExportLine::scan(m_file);
        const auto session = line.session();
        if (session)
            return {};
        if (!line.isBlank && ++faults == 1) {
            firstFault = QObject::tr("an export has one session on each line, and line %1 is none, as %2")
                             .arg(QString::number(number), session.error().message);
        }
    }
    return refusal(firstFault);
}

Result<> ExportFile::read(const QJsonObject &cursor, HistorySink &sink)
{
    const qint64 size = m_file.size();
    const qint64 modified = m_file.fileTime(QFile::FileModificationTime).toMSecsSinceEpoch();
    const bool resumes = cursor["size"].toInteger() == size && cursor["modified"].toInteger() == modified;
    qint64 offset = resumes ? cursor["offset"].toInteger() : 0;
    for (qint64 number = (resumes ? cursor["line"].toInteger() : 0) + 1; offset < size; ++number) {
        m_file.seek(offset);
        const ExportLine line = ExportLine::scan(m_file);
        if (line.end == offset)
            return Error{ErrorCode::Storage,
                         QObject::tr("Cannot read line %1 of %2.").arg(number).arg(m_file.fileName())};
        if (auto done = line.isBlank ? Result<>() : readSession(line, number, sink); !done)
            return done;
        offset = line.end;
        sink.setFraction(static_cast<double>(offset) / static_cast<double>(size));
        if (auto saved = sink.reached({{"size", size}, {"modified", modified}, {"offset", offset}, {"line", number}});
            !saved)
            return saved;
    }
    return {};
}

ExportLine ExportFile::lineOf(const QString &sessionId)
{
    if (m_offsets.isEmpty()) {
        for (qint64 offset = 0; m_file.seek(offset) && !m_file.atEnd();) {
            const ExportLine line = ExportLine::scan(m_file);
            m_offsets.insert(idText(line.session().valueOr({}).value(u"id")), offset);
            offset = std::max(line.end, offset + 1);
        }
    }
    return m_offsets.contains(sessionId) && m_file.seek(m_offsets[sessionId]) ? ExportLine::scan(m_file) : ExportLine();
}

std::vector<RowOutline> ExportFile::outline(const ExportLine &line)
{
    std::vector<RowOutline> rows;
    for (size_t index = 0; index < line.messages.size(); ++index) {
        if (const auto row = HermesRow::fromJson(ExportLine::message(m_file, line.messages[index]).valueOr({}), 0))
            row->outline(static_cast<qint64>(index), rows);
    }
    return rows;
}

Result<> ExportFile::readSession(const ExportLine &line, qint64 number, HistorySink &sink)
{
    const auto session = line.session();
    if (!session) {
        sink.reportProblem(QObject::tr("Left out line %1: %2.").arg(QString::number(number), session.error().message));
        return {};
    }
    const SessionHeader header =
        sessionHeaderOf(*session, m_profileFor, [this](const QString &id) { return lineOf(id).session().valueOr({}); });
    const auto wanted = sink.beginSession(header, line.hash);
    if (!wanted || !*wanted)
        return wanted ? Result<>() : wanted.error();

    const QString parent = copiedParentOf(header);
    const QSet<qint64> copies = parent.isEmpty() ? QSet<qint64>() : findCopies(outline(line), outline(lineOf(parent)));
    const auto size = static_cast<double>(m_file.size());
    std::optional<double> time = timeOf(session->value(u"started_at"));
    for (size_t index = 0; index < line.messages.size(); ++index) {
        if (copies.contains(static_cast<qint64>(index)))
            continue;
        const auto object = ExportLine::message(m_file, line.messages[index]);
        const auto row = object ? HermesRow::fromJson(*object, time) : object.error();
        if (!row) {
            sink.reportProblem(QObject::tr("Left out message %1 of line %2: %3.")
                                   .arg(QString::number(index + 1), QString::number(number), row.error().message));
            continue;
        }
        time = row->time;
        sink.setFraction(static_cast<double>(line.messages[index].offset) / size);
        if (auto sent = row->send(sink, header); !sent)
            return sent;
    }
    return {};
}

} // namespace mos
