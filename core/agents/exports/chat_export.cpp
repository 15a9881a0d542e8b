#include "agents/exports/chat_export.h"

#include "agents/exports/exported_chat.h"
#include "base/hash.h"

#include <QDir>
#include <QRegularExpression>

namespace mos {
namespace {

bool isConversationList(const QString &name)
{
    static const QRegularExpression list(R"((?:^|[/\\])conversations(?:-\d+)?\.json$)");
    return name.contains(list);
}

// OpenAI's privacy portal puts a zip into a zip, and Claude gives one for each kind of data.
bool isConversationZip(const QString &name)
{
    static const QRegularExpression zip(R"((?i)(?:^|[/\\])conversations[^/\\]*\.zip$)");
    return name.contains(zip);
}

QByteArray startOf(const QString &path, qint64 size)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(size) : QByteArray();
}

bool isZip(const QString &path)
{
    const QByteArray start = startOf(path, 4);
    return start == "PK\x03\x04" || start == "PK\x05\x06";
}

QStringList exportFilesAt(const QString &path)
{
    if (!QFileInfo(path).isDir())
        return {path};
    QStringList files;
    for (const QFileInfo &file : QDir(path).entryInfoList(QDir::Files, QDir::Name)) {
        if (isConversationList(file.fileName()) || isConversationZip(file.fileName()))
            files << file.filePath();
    }
    return files;
}

bool isClaudesManifest(const QByteArray &start)
{
    return start.contains("\"data_files\"") && start.contains("\"export_url\"");
}

Error tooLarge()
{
    return invalidInput(QObject::tr("its conversations unpack to more than the limit of %1 GiB")
                            .arg(ChatExport::maxUnpackedBytes >> 30));
}

// A cause is the end of a sentence. What the sink fails with is a whole one, and never InvalidInput.
Result<> naming(const QString &file, const Result<> &done)
{
    if (done || done.error().code != ErrorCode::InvalidInput)
        return done;
    return invalidInput(QObject::tr("Cannot import %1: %2.").arg(file, done.error().message));
}

} // namespace

bool ChatExport::isAt(const QString &path)
{
    static const QRegularExpression list(R"re((?s)\A\W{0,3}\s*\[\s*\{.*?"(?:mapping|chat_messages)"\s*:)re");
    if (QFileInfo(path).isDir())
        return !exportFilesAt(path).isEmpty();
    const QByteArray start = startOf(path, 1 << 16);
    return isZip(path) || isClaudesManifest(start.left(2000)) || (!start.isEmpty() && isConversationList(path)) ||
           QString::fromUtf8(start).contains(list);
}

Result<std::unique_ptr<ChatExport>> ChatExport::open(const QString &path, const QString &profile)
{
    if (!isZip(path) && isClaudesManifest(startOf(path, 2000))) {
        return invalidInput(QObject::tr("%1 only lists the parts of Claude's export. Download the one named "
                                        "conversations from the link in it, and import that zip.")
                                .arg(path));
    }
    std::unique_ptr<ChatExport> source(new ChatExport(exportFilesAt(path), profile));
    if (const auto measured = naming(path, source->measure()); !measured)
        return measured.error();
    return source;
}

Result<> ChatExport::measure()
{
    bool hasList = false;
    for (const QString &path : std::as_const(m_files)) {
        const QFileInfo file(path);
        m_stamp =
            stableHash(QString("%1 %2 %3").arg(m_stamp).arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch()));
        if (!isZip(path)) {
            hasList = true;
            m_size += file.size();
            continue;
        }
        auto zip = ZipReader::open(path);
        for (auto member = zip ? zip->next() : zip.error(); !member || *member; member = zip->next()) {
            if (!member)
                return member.error();
            const ZipReader::Member found = member->value_or(ZipReader::Member());
            if (isConversationList(found.name) || isConversationZip(found.name)) {
                hasList = true;
                m_size += std::clamp<qint64>(found.size.value_or(0), 0, maxUnpackedBytes + 1);
            }
            if (m_size > maxUnpackedBytes)
                return tooLarge();
        }
    }
    if (!hasList)
        return invalidInput(QObject::tr("it has no conversations.json, so it is not ChatGPT's or Claude's export"));
    // So that a file of another kind is refused before anything is queued.
    const auto first = forEachList([](const QString &, const ByteStream &bytes) {
        return forEachItem(bytes, [](const JsonRecord &) { return Result<>(interrupted()); });
    });
    return first || first.error().code == ErrorCode::Interrupted ? Result<>() : first;
}

ByteStream ChatExport::counted(ByteStream bytes, bool isProgress)
{
    return [this, bytes = std::move(bytes), isProgress]() -> Result<QByteArrayView> {
        auto block = bytes();
        (isProgress ? m_progress : m_unpacked) += block ? block->size() : 0;
        return m_unpacked > maxUnpackedBytes ? tooLarge() : block;
    };
}

Result<> ChatExport::forEachList(const ListVisitor &visit)
{
    m_progress = m_unpacked = 0;
    for (const QString &path : std::as_const(m_files)) {
        Result<> done;
        if (isZip(path)) {
            auto zip = ZipReader::open(path);
            done = zip ? forEachListIn(*zip, false, visit) : zip.error();
        } else {
            const auto bytes = openByteStream(path);
            done = bytes ? visit(QFileInfo(path).fileName(), counted(*bytes, true)) : bytes.error();
        }
        if (!done)
            return done;
    }
    return {};
}

// NOLINTNEXTLINE(misc-no-recursion): one level deep
Result<> ChatExport::forEachListIn(ZipReader &zip, bool isInner, const ListVisitor &visit)
{
    for (;;) {
        const auto member = zip.next();
        if (!member || !*member)
            return member ? Result<>() : member.error();
        const auto [name, size] = member->value_or(ZipReader::Member());
        const ByteStream bytes = counted(zip.content(), !isInner);
        Result<> done;
        if (isInner && m_unpacked + size.value_or(0) > maxUnpackedBytes) {
            done = tooLarge();
        } else if (isConversationList(name)) {
            done = visit(name, bytes);
        } else if (isInner) { // it can be passed only by unpacking it
            auto block = bytes();
            while (block && !block->isEmpty())
                block = bytes();
            done = block ? Result<>() : block.error();
        } else if (isConversationZip(name)) {
            auto inner = ZipReader::open(bytes);
            done = inner ? forEachListIn(*inner, true, visit) : inner.error();
        }
        if (!done)
            return done;
    }
}

Result<> ChatExport::read(const QJsonObject &cursor, HistorySink &sink)
{
    const QString stamp = QString::number(m_stamp);
    const qint64 done = cursor["stamp"] == stamp ? cursor["conversations"].toInteger() : 0;
    qint64 count = 0;
    const auto all = forEachList([&](const QString &name, const ByteStream &bytes) {
        auto whole = forEachItem(bytes, [&](const JsonRecord &record) {
            sink.setFraction(std::min(1.0, static_cast<double>(m_progress) / static_cast<double>(m_size + 1)));
            if (auto taken = ++count > done ? readConversation(name, record, sink) : Result<>(); !taken)
                return taken;
            return sink.reached({{"stamp", stamp}, {"conversations", std::max(count, done)}});
        });
        if (whole || whole.error().code != ErrorCode::InvalidInput || m_unpacked > maxUnpackedBytes)
            return whole;
        sink.reportProblem(QObject::tr("Left out the rest of %1: %2.").arg(name, whole.error().message));
        return Result<>();
    });
    return naming(m_files.value(0), all);
}

Result<> ChatExport::readConversation(const QString &list, const JsonRecord &record, HistorySink &sink) const
{
    auto chat = [&] {
        const auto object = record.parse();
        return object ? ExportedChat::fromJson(*object) : object.error();
    }();
    if (!chat) {
        sink.reportProblem(QObject::tr("Left out conversation %1 of %2: %3.")
                               .arg(QString::number(record.number), list, chat.error().message));
        return {};
    }
    chat->header.scope.profile = m_profile;
    const auto wanted =
        chat->messages.empty() ? false : sink.beginSession(chat->header, stableHash(QByteArrayView(record.bytes)));
    if (!wanted || !*wanted)
        return wanted ? Result<>() : wanted.error();
    for (const RawMessage &message : chat->messages) {
        if (auto added = sink.add(message); !added)
            return added;
    }
    return {};
}

} // namespace mos
