#include "automation/transfer/memory_import.h"

#include "automation/backup/ledger_records.h"
#include "automation/transfer/export_reader.h"
#include "base/clock.h"
#include "memory/transfer.h"
#include "recall/lesson.h"
#include "search/passage_index.h"
#include "store/scopes.h"
#include "store/tombstones.h"

#include <QFileInfo>
#include <QJsonArray>

namespace mos {

namespace {

constexpr qint64 bytesPerTransaction = 128 << 10;

class MemoryImport
{
public:
    MemoryImport(const QString &path, const ImportTarget &target, RunningJob &job)
        : m_reader(path), m_target(target), m_job(job),
          m_importer{std::bind_front(&MemoryImport::write, this), target.clock}
    {
        for (const auto &layer : target.layers.all())
            std::ranges::move(layer->readers(m_importer), std::back_inserter(m_readers));
    }

    Result<> run()
    {
        const auto header = m_reader.open();
        Result<> done = !header ? header.error() : write([&](Database &db, PassageBatch &) {
            m_importer.intoEmpty = m_job.job().progress["into_empty"].toBool(
                !db.integer("SELECT 1 FROM sessions UNION ALL SELECT 1 FROM facts UNION ALL SELECT 1 FROM entries"));
            adoptLedgerKeys(db, header->value(u"keys").toObject());
        });
        while (done && !m_reader.atEnd())
            done = m_job.shouldStop() ? interrupted() : readSome();
        if (!done)
            return done;
        if (!m_sawEnd)
            m_importer.progress.addProblem(QObject::tr("The export is cut short: its last record is missing."));
        return write([&](Database &db, PassageBatch &) {
            for (const RecordReader &reader : m_readers) {
                if (reader.finish)
                    reader.finish(db);
            }
        });
    }

private:
    struct Record
    {
        qint64 line;
        QString kind;
        QJsonObject fields;
    };

    Result<> write(const std::function<void(Database &, PassageBatch &)> &work)
    {
        return m_target.index.write(Priority::Bulk, [&](Database &db, PassageBatch &passages) {
            work(db, passages);
            m_importer.progress.fraction = m_reader.fraction();
            QJsonObject saved = m_importer.progress.toJson();
            saved["into_empty"] = m_importer.intoEmpty;
            return m_job.saveProgress(db, saved);
        });
    }

    void report(qint64 line, const Result<> &outcome)
    {
        if (!outcome)
            m_importer.progress.addProblem(
                QObject::tr("Left out line %1: %2.")
                    .arg(QString::number(line),
                         outcome.error().message.chopped(outcome.error().message.endsWith('.') ? 1 : 0)));
    }

    // A file's record ends a part, since it is not written within a transaction.
    Result<> readSome()
    {
        std::vector<Record> records;
        std::optional<Record> file;
        for (const qint64 first = m_reader.position();
             !file && m_reader.position() - first < bytesPerTransaction && !m_reader.atEnd();) {
            const auto fields = m_reader.next();
            const QString kind = fields.valueOr({}).value(u"record").toString();
            if (!fields)
                report(m_reader.line(), fields.error());
            else if (readerOf(kind).storeFile)
                file = Record{m_reader.line(), kind, *fields};
            else
                records.push_back({m_reader.line(), kind, *fields});
        }
        Result<> done = records.empty() ? Result<>() : write([&](Database &db, PassageBatch &passages) {
            for (const Record &record : records)
                report(record.line, store(db, passages, record));
        });
        if (!done || !file)
            return done;
        done = readerOf(file->kind).storeFile(file->fields);
        if (!done && done.error().isTransient())
            return done;
        report(file->line, done);
        return {};
    }

    [[nodiscard]] const RecordReader &readerOf(const QString &kind) const
    {
        static const RecordReader none;
        const auto found = std::ranges::find(m_readers, kind, &RecordReader::kind);
        return found == m_readers.end() ? none : *found;
    }

    Result<> store(Database &db, PassageBatch &passages, const Record &record)
    {
        if (const RecordReader &reader = readerOf(record.kind); reader.store)
            return reader.store(db, passages, record.fields);
        // Who shares the owner's memory is not for a file to change in a home that is in use.
        if (const QString user = record.fields["user"].toString(); record.kind == u"owner")
            return m_importer.intoEmpty && !Tombstones(db).forgottenAt(tombstoneOfOwner(user)) ? addOwnerAlias(db, user)
                                                                                               : Result<>();
        if (record.kind == u"lesson")
            return restoreLesson(db, record.fields);
        if (isLedgerRecord(record.kind))
            storeLedger(db, record);
        else if (record.kind == u"end")
            m_sawEnd = true;
        else
            return invalidInput(QObject::tr("its kind of record is missing or unknown"));
        return {};
    }

    void storeLedger(Database &db, const Record &record)
    {
        if (isTombstoneRecord(record.fields) || m_importer.intoEmpty)
            importLedgerRecord(db, m_target.vault, record.fields);
    }

    ExportReader m_reader;
    const ImportTarget &m_target;
    RunningJob &m_job;
    Importer m_importer;
    std::vector<RecordReader> m_readers;
    bool m_sawEnd = false;
};

} // namespace

Result<> importMemory(const QString &path, const ImportTarget &target, RunningJob &job)
{
    return MemoryImport(path, target, job).run();
}

} // namespace mos
