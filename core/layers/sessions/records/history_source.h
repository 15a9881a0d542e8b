#pragma once

#include "base/result.h"
#include "layers/sessions/records/message.h"

#include <QJsonObject>

namespace mos {

// The kind of job that brings a history in.
inline const QString importJob = QStringLiteral("import");

// A message as another program kept it: not yet filtered or masked.
struct RawMessage
{
    Role role = Role::User;
    QString text;
    QString author;
    double time = 0;
    bool undone = false;
};

// Takes a history in as it is read. A failure stops the reading.
class HistorySink
{
public:
    HistorySink() = default;
    virtual ~HistorySink() = default;
    Q_DISABLE_COPY_MOVE(HistorySink)

    // `mark` changes whenever the session does. False means that it is here already, and its messages are not wanted.
    virtual Result<bool> beginSession(const SessionHeader &header, qint64 mark) = 0;
    virtual Result<> add(const RawMessage &message) = 0;

    // Everything before `cursor` has been given, the open session whole.
    virtual Result<> reached(const QJsonObject &cursor) = 0;
    virtual void setFraction(double fraction) = 0;
    virtual void reportProblem(const QString &sentence) = 0;
};

class HistorySource
{
public:
    HistorySource() = default;
    virtual ~HistorySource() = default;
    Q_DISABLE_COPY_MOVE(HistorySource)

    // From the start if `cursor` is empty or no longer fits.
    virtual Result<> read(const QJsonObject &cursor, HistorySink &sink) = 0;
};

} // namespace mos
