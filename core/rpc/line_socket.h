#pragma once

#include "base/result.h"

#include <QByteArray>

#include <memory>

namespace mos {

// A blocking Unix socket that carries lines. Not QLocalSocket, which drops the reply to a client that has closed its
// sending side, as `echo … | nc -U` does.
class LineSocket
{
public:
    static constexpr qsizetype maxRequestLength = 16 << 20;

    enum class Read { Line, TooLong, Closed };

    explicit LineSocket(int descriptor) : m_descriptor(descriptor) {}
    ~LineSocket();
    Q_DISABLE_COPY_MOVE(LineSocket)

    // Null if nobody of this user listens there.
    static std::unique_ptr<LineSocket> connect(const QString &path);
    static Result<std::unique_ptr<LineSocket>> listen(const QString &path);
    [[nodiscard]] std::unique_ptr<LineSocket> accept() const;

    // After TooLong, the next read starts behind that line. A time-out reads as Closed.
    Read readLine(QByteArray &line, qsizetype limit);
    bool writeLine(const QByteArray &line) const;
    void setTimeouts(int readSeconds, int writeSeconds) const; // 0 is none

    // Wakes a thread that is blocked on the socket.
    void stopReading() const;

private:
    [[nodiscard]] bool peerIsThisUser() const;

    int m_descriptor;
    QByteArray m_buffer;
};

} // namespace mos
