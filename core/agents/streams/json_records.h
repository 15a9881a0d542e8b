#pragma once

#include "agents/streams/byte_stream.h"

#include <QJsonObject>

namespace mos {

// One object of a file that has many. It is cut out before it is parsed, so that a fault in it costs only this one.
struct JsonRecord
{
    static constexpr qsizetype maxSize = 64 << 20;

    // Fails with the end of a sentence.
    [[nodiscard]] Result<QJsonObject> parse() const;

    QByteArray bytes{};
    qint64 number = 0; // of the line or item, from 1
    qint64 end = 0;    // the bytes of the stream that have been read
    bool isTooLarge = false;
    bool isCutShort = false; // the stream ended in it
};

// A failure stops the reading.
using RecordVisitor = std::function<Result<>(const JsonRecord &)>;

// Each line that is not blank.
Result<> forEachLine(const ByteStream &stream, const RecordVisitor &visit);
// Each object in the array that the stream is.
Result<> forEachItem(const ByteStream &stream, const RecordVisitor &visit);

} // namespace mos
