#pragma once

#include "memory/forward.h"
#include "memory/import_progress.h"
#include <QJsonObject>

namespace mos {

// What a layer writes an export to, and reads one from.

struct ExportReport
{
    QString file; // the JSONL
    qint64 sessions = 0;
    qint64 messages = 0;
    qint64 facts = 0;
    qint64 entries = 0;
    qint64 pages = 0;
};

class Exporter
{
public:
    explicit Exporter(Database &snapshot) : db(snapshot) {}
    virtual ~Exporter() = default;
    Q_DISABLE_COPY_MOVE(Exporter)

    // After a failure, these three do nothing.
    virtual void add(const QJsonObject &record) = 0;
    virtual void addMarkdown(const QString &name, const std::function<QString()> &text) = 0;
    virtual void fail(const Error &error) = 0;
    virtual bool goesOn() = 0;

    Database &db;
    ExportReport report;
};

struct Importer
{
    using Work = std::function<void(Database &, PassageBatch &)>;

    std::function<Result<>(const Work &)> write; // in a transaction that also saves the progress
    Clock clock;
    bool intoEmpty = false;
    ImportProgress progress{};
};

// Takes in the records of one kind. An error that is not transient costs only that record.
struct RecordReader
{
    QString kind;
    std::function<Result<>(Database &, PassageBatch &, const QJsonObject &)> store{}; // several in one transaction
    std::function<Result<>(const QJsonObject &)> storeFile{};                         // or each outside any
    std::function<void(Database &)> finish{};
};

// Gives a file the time that its record has.
void setModified(const QString &path, const QJsonValue &timestamp);

} // namespace mos
