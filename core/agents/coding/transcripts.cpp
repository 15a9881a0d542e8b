#include "agents/coding/transcripts.h"

#include "base/hash.h"
#include "memory/projects.h"

#include <QDirIterator>

#include <span>

namespace mos {
namespace {

// Only where the agents keep them, so that naming a user's whole home does not search all of it.
QStringList transcriptFilesAt(const QString &path)
{
    constexpr int maxDepth = 3; // YEAR/MONTH/DAY
    if (!QFileInfo(path).isDir())
        return QFileInfo(path).isFile() ? QStringList{path} : QStringList();
    QStringList folders = {path + "/projects", path + "/sessions", path + "/archived_sessions"};
    folders.removeIf([](const QString &folder) { return !QFileInfo(folder).isDir(); });
    folders << path;
    QStringList files;
    for (int depth = 0; depth <= maxDepth; ++depth) {
        for (const QString &folder : std::exchange(folders, {})) {
            for (QDirIterator entries(folder, QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot); entries.hasNext();) {
                const QFileInfo entry = entries.nextFileInfo();
                const QString name = entry.fileName();
                if (entry.isDir() && (name.front().isDigit() || name.startsWith('-') || folder.endsWith(u"/projects")))
                    folders << entry.filePath();
                else if (entry.isFile() && (name.endsWith(u".jsonl") || name.endsWith(u".jsonl.zst")))
                    files << entry.filePath();
            }
        }
    }
    files.sort();
    files.removeDuplicates();
    return files;
}

} // namespace

std::unique_ptr<Transcripts> Transcripts::at(const QString &path, const CodingAgent &agent, const QString &profile)
{
    if (agent.transcripts == CodingAgent::Transcripts::None)
        return nullptr;
    auto source =
        agent.transcripts == CodingAgent::Transcripts::Codex ? makeCodexTranscripts() : makeClaudeCodeTranscripts();
    source->m_client = agent.name;
    source->m_profile = profile;
    source->m_sessions = source->findSessions(transcriptFilesAt(path));
    return source->m_sessions.empty() ? nullptr : std::move(source);
}

QString Transcripts::parentOf(const CodingAgent &agent, const QString &path)
{
    const auto source = at(path, agent, {});
    return source ? source->m_sessions.back().parent : QString();
}

void Transcripts::peek(const QString &path, const std::function<bool(const QJsonObject &)> &isEnough)
{
    constexpr qint64 maxLines = 200;
    const auto file = openByteStream(path);
    // A file of another kind may be one endless line.
    const ByteStream start = [&, left = 2 * JsonRecord::maxSize]() mutable -> Result<QByteArrayView> {
        auto block = file && left > 0 ? (*file)() : interrupted();
        left -= block ? block->size() : 0;
        return block;
    };
    std::ignore = forEachLine(start, [&](const JsonRecord &line) {
        return isEnough(line.parse().valueOr({})) || line.number >= maxLines ? interrupted() : Result<>();
    });
}

Result<> Transcripts::survey(const QString &path, const std::function<void(const QJsonObject &)> &visit)
{
    const auto bytes = openByteStream(path);
    const auto done = !bytes ? bytes.error() : forEachLine(*bytes, [&](const JsonRecord &line) {
        if (const auto object = line.parse())
            visit(*object);
        return m_sink->keepGoing();
    });
    return done || done.error().code == ErrorCode::InvalidInput ? Result<>() : done;
}

Result<> Transcripts::forEachLineOf(const QString &path, const LineVisitor &visit)
{
    const auto bytes = openByteStream(path);
    const qint64 size = QFileInfo(path).size();
    auto done = !bytes ? bytes.error() : forEachLine(*bytes, [&](const JsonRecord &line) {
        m_sink->setFraction(static_cast<double>(m_bytesRead + std::min(line.end, size)) /
                            static_cast<double>(m_size + 1));
        const auto object = line.parse();
        if (!object && !line.isCutShort) // the agent may be writing the last one
            m_sink->reportProblem(QObject::tr("Left out line %1 of %2: %3.")
                                      .arg(QString::number(line.number), path, object.error().message));
        return object ? visit(*object) : m_sink->keepGoing();
    });
    if (done || done.error().code != ErrorCode::InvalidInput)
        return done;
    m_sink->reportProblem(QObject::tr("Left out the rest of %1: %2.").arg(path, done.error().message));
    return {};
}

Result<> Transcripts::read(const QJsonObject &cursor, HistorySink &sink)
{
    m_sink = &sink;
    for (const Files &session : m_sessions) {
        for (const QString &path : session.paths)
            m_size += QFileInfo(path).size();
    }
    const auto last = std::ranges::find(m_sessions, cursor["session"].toString(), &Files::id);
    const auto first = last == m_sessions.end() ? m_sessions.begin() : last + 1;
    m_bytesRead = first == m_sessions.begin() ? 0 : cursor["bytes"].toInteger();
    for (const Files &session : std::span(first, m_sessions.end())) {
        QString state = session.title;
        qint64 size = 0;
        for (const QString &path : session.paths) {
            const QFileInfo file(path);
            size += file.size();
            state += QString(" %1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
        }
        SessionHeader header{.scope = {m_profile},
                             .name = session.id,
                             .platform = m_client,
                             .title = session.title,
                             .project = projectNameOf(projectFolderOf(session.folder)),
                             .client = m_client};
        header.parent = session.parent;
        const auto wanted = sink.beginSession(header, stableHash(state));
        if (!wanted)
            return wanted.error();
        if (auto done = *wanted ? readSession(session) : Result<>(); !done)
            return done;
        m_bytesRead += size;
        if (auto saved = sink.reached({{"session", session.id}, {"bytes", m_bytesRead}}); !saved)
            return saved;
    }
    return {};
}

} // namespace mos
