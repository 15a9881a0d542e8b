#pragma once

#include "base/result.h"

#include <QFile>
#include <QJsonObject>

namespace mos {

// The records of our own export, in UTF-8 with any line ends.
class ExportReader
{
public:
    static constexpr qint64 maxLineMebibytes = 256;

    // Whether its first line says that it is one.
    static bool recognises(const QString &path);

    explicit ExportReader(const QString &path) : m_file(path) {}

    // Returns the first record. Fails if a newer version wrote it.
    Result<QJsonObject> open();
    [[nodiscard]] bool atEnd();
    // Fails with the end of a sentence; the line after it can still be read.
    Result<QJsonObject> next();

    [[nodiscard]] qint64 line() const { return m_line; }
    [[nodiscard]] qint64 position() const { return m_file.pos(); }
    [[nodiscard]] double fraction() const
    {
        return static_cast<double>(m_file.pos()) / static_cast<double>(m_file.size());
    }

private:
    QFile m_file;
    QByteArrayList m_lines; // read and not yet given out
    qint64 m_line = 0;
};

} // namespace mos
