#pragma once

#include "base/result.h"

#include <QFile>
#include <QJsonObject>

#include <vector>

namespace mos {

// One line of a sessions export. A line is a whole session and can be gigabytes, so it is never held at once: a scan
// notes where each message lies, and they are then parsed one by one.
struct ExportLine
{
    struct Span
    {
        qint64 offset;
        qint64 size;
    };

    // Reads from the file's position to the end of the line.
    static ExportLine scan(QFile &file);

    // These fail with the end of a sentence, such as "it is not JSON".
    [[nodiscard]] Result<QJsonObject> session() const;
    static Result<QJsonObject> message(QFile &file, Span span);

    QByteArray outside; // the line with its list of messages emptied
    std::vector<Span> messages;
    qint64 end = 0;
    qint64 hash = 0;
    bool isBlank = false;
    QString fault; // if it is not JSON
};

} // namespace mos
