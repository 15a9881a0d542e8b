#pragma once

#include "store/job_queue.h"

#include <QStringList>

namespace mos {

// The kind of job that brings a history in.
inline const QString importJob = QStringLiteral("import");

struct ImportProgress
{
    static constexpr qsizetype maxProblemsKept = 200;

    Job::State state = Job::State::Pending;
    double fraction = 0;
    qint64 sessions = 0;  // read, the unchanged ones too
    qint64 unchanged = 0; // sessions that were as last imported
    qint64 added = 0;
    qint64 known = 0;
    qint64 facts = 0;
    qint64 knownFacts = 0;
    qint64 entries = 0;
    qint64 knownEntries = 0;
    qint64 pages = 0;
    qint64 problemCount = 0;
    QStringList problems; // the first ones
    QString error;        // why it failed or waits for a retry

    void addProblem(const QString &sentence);
    [[nodiscard]] QJsonObject toJson() const;
    static ImportProgress fromJson(const QJsonObject &object);

    // What it came to, in a sentence.
    [[nodiscard]] QString summary() const;
};

struct StartedImport
{
    qint64 id = 0;
    QString file;
    QString profile; // empty when each session says its own
};

} // namespace mos
