#pragma once

#include "agents/streams/json_records.h"
#include "layers/sessions/records/history_source.h"

namespace mos {

// ChatGPT's or Claude's data export: the zip as it is downloaded, its unpacked folder, or one conversations.json.
class ChatExport : public HistorySource
{
public:
    static constexpr qint64 maxUnpackedBytes = 8LL << 30;

    // Any zip is taken for one, so that its refusal can say what it lacks.
    static bool isAt(const QString &path);
    // Refuses one that has no conversations or is past the limit, and unpacks nothing for that.
    static Result<std::unique_ptr<ChatExport>> open(const QString &path, const QString &profile);

    Result<> read(const QJsonObject &cursor, HistorySink &sink) override;

private:
    // Gets a list of conversations by its name.
    using ListVisitor = std::function<Result<>(const QString &name, const ByteStream &bytes)>;

    ChatExport(QStringList files, QString profile) : m_files(std::move(files)), m_profile(std::move(profile)) {}

    Result<> measure();
    Result<> forEachList(const ListVisitor &visit);
    Result<> forEachListIn(ZipReader &zip, bool isInner, const ListVisitor &visit);
    ByteStream counted(ByteStream bytes, bool isProgress);
    Result<> readConversation(const QString &list, const JsonRecord &record, HistorySink &sink) const;

    QStringList m_files;
    QString m_profile;
    qint64 m_stamp = 0; // changes whenever a file does
    qint64 m_size = 0;
    qint64 m_progress = 0;
    qint64 m_unpacked = 0;
};

// Makes the exports a kind of history that this program imports. Call it at the start of main().
void registerChatExports();

} // namespace mos
