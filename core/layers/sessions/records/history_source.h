#pragma once

#include "base/result.h"
#include "layers/sessions/records/message.h"

#include <QJsonObject>

namespace mos {

// A message as another program kept it: not yet filtered or masked.
struct RawMessage
{
    Role role = Role::User;
    QString text;
    QString author;
    double time = 0;
    bool undone = false;
};

// What our own tools gave is a copy of the memory, and would bring back what has been forgotten since.
bool givesOurMemory(const QString &tool);
// As it is stored. Nothing for a request to forget, which has the very words that are to go.
std::optional<RawMessage> toolCallMessage(const QString &tool, const QJsonValue &arguments, double time);
// Arguments come as an object or as JSON text with \u escapes, in which no word could be searched for or forgotten.
QString argumentsText(const QJsonValue &arguments);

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
    // Of the open session, for a source that finds it only by reading.
    virtual void setTitle(const QString &title) = 0;
    // Fails once the import is to stop. A source calls it while it reads much and gives nothing.
    virtual Result<> keepGoing() = 0;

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
