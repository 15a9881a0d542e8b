#include "rpc/line_socket.h"

#include <QFile>

#include <array>

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace mos {
namespace {

int newSocket()
{
    return ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

sockaddr_un addressOf(const QString &path)
{
    sockaddr_un address = {};
    address.sun_family = AF_UNIX;
    qstrncpy(address.sun_path, QFile::encodeName(path).constData(), sizeof address.sun_path);
    return address;
}

} // namespace

LineSocket::~LineSocket()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

std::unique_ptr<LineSocket> LineSocket::connect(const QString &path)
{
    auto socket = std::make_unique<LineSocket>(newSocket());
    const sockaddr_un address = addressOf(path);
    if (socket->m_descriptor < 0 ||
        ::connect(socket->m_descriptor, reinterpret_cast<const sockaddr *>(&address), sizeof address) != 0 ||
        !socket->peerIsThisUser())
        return nullptr;
    return socket;
}

Result<std::unique_ptr<LineSocket>> LineSocket::listen(const QString &path)
{
    auto socket = std::make_unique<LineSocket>(newSocket());
    const sockaddr_un address = addressOf(path);
    ::unlink(address.sun_path); // a dead host's; the caller holds the lock
    if (socket->m_descriptor < 0 ||
        ::bind(socket->m_descriptor, reinterpret_cast<const sockaddr *>(&address), sizeof address) != 0 ||
        ::chmod(address.sun_path, S_IRUSR | S_IWUSR) != 0 || ::listen(socket->m_descriptor, SOMAXCONN) != 0)
        return Error{ErrorCode::Storage, QObject::tr("Cannot listen on %1: %2.").arg(path, qt_error_string())};
    return socket;
}

std::unique_ptr<LineSocket> LineSocket::accept() const
{
    auto socket = std::make_unique<LineSocket>(::accept4(m_descriptor, nullptr, nullptr, SOCK_CLOEXEC));
    return socket->m_descriptor >= 0 && socket->peerIsThisUser() ? std::move(socket) : nullptr;
}

bool LineSocket::peerIsThisUser() const
{
    ucred peer = {};
    socklen_t size = sizeof peer;
    return ::getsockopt(m_descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == ::geteuid();
}

LineSocket::Read LineSocket::readLine(QByteArray &line, qsizetype limit)
{
    bool tooLong = false;
    for (qsizetype searched = 0;;) {
        if (const qsizetype end = m_buffer.indexOf('\n', searched); end >= 0) {
            line = m_buffer.left(end);
            m_buffer = m_buffer.mid(end + 1);
            return tooLong || end > limit ? Read::TooLong : Read::Line;
        }
        if (tooLong || m_buffer.size() > limit) {
            tooLong = true;
            m_buffer.clear();
        }
        searched = m_buffer.size();

        std::array<char, 1 << 16> piece; // NOLINT(*-member-init): recv fills it
        const ssize_t size = ::recv(m_descriptor, piece.data(), piece.size(), 0);
        if (size > 0)
            m_buffer.append(piece.data(), size);
        else if (size == 0 && !m_buffer.isEmpty()) // the last line needs no newline
            m_buffer.append('\n');
        else if (size == 0 || errno != EINTR)
            return Read::Closed;
    }
}

bool LineSocket::writeLine(const QByteArray &line) const
{
    const QByteArray whole = line + '\n';
    for (qsizetype sent = 0; sent < whole.size();) {
        const ssize_t size =
            ::send(m_descriptor, whole.constData() + sent, static_cast<size_t>(whole.size() - sent), MSG_NOSIGNAL);
        if (size < 0 && errno != EINTR)
            return false;
        sent += std::max<ssize_t>(size, 0);
    }
    return true;
}

void LineSocket::setTimeouts(int readSeconds, int writeSeconds) const
{
    for (const auto &[option, seconds] : {std::pair(SO_RCVTIMEO, readSeconds), std::pair(SO_SNDTIMEO, writeSeconds)}) {
        const timeval timeout = {seconds, 0};
        ::setsockopt(m_descriptor, SOL_SOCKET, option, &timeout, sizeof timeout);
    }
}

void LineSocket::stopReading() const
{
    ::shutdown(m_descriptor, SHUT_RD);
}

} // namespace mos
