#pragma once

#include "base/result.h"

#include <functional>
#include <memory>

struct archive;

namespace mos {

// Gives the next bytes, which last until the next call; none at the end.
using ByteStream = std::function<Result<QByteArrayView>()>;

// A plain file, or one that Zstandard has compressed.
Result<ByteStream> openByteStream(const QString &path);

// The members of a zip, one after another. Nothing is unpacked but what is read.
class ZipReader
{
public:
    struct Member
    {
        QString name;
        std::optional<qint64> size; // unpacked, if the zip says so ahead
    };

    static Result<ZipReader> open(const QString &path);
    // Of a zip within a zip.
    static Result<ZipReader> open(ByteStream bytes);

    // Nothing after the last.
    Result<std::optional<Member>> next();
    // Of the member that next() gave last. It fails if that turns out larger than it said.
    [[nodiscard]] ByteStream content() const;

private:
    ZipReader();

    std::shared_ptr<ByteStream> m_outer;
    std::shared_ptr<archive> m_archive;
    std::optional<qint64> m_size;
};

} // namespace mos
