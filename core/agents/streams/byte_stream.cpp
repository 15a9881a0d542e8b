#include "agents/streams/byte_stream.h"

#include <QFile>

#include <archive.h>
#include <archive_entry.h>

namespace mos {
namespace {

constexpr qsizetype blockSize = 1 << 16;

Error archiveError(archive *reader)
{
    const QString cause = QString::fromUtf8(archive_error_string(reader));
    return invalidInput(QObject::tr("it is damaged or cut short (%1)").arg(cause.simplified()));
}

ByteStream dataOf(const std::shared_ptr<archive> &reader, std::optional<qint64> size)
{
    return [reader, size, block = QByteArray(blockSize, 0), total = qint64(0)]() mutable -> Result<QByteArrayView> {
        const la_ssize_t count = archive_read_data(reader.get(), block.data(), blockSize);
        if (count < 0)
            return archiveError(reader.get());
        total += count;
        if (size && total > *size)
            return invalidInput(QObject::tr("it unpacks to more than it says"));
        return QByteArrayView(block).first(count);
    };
}

la_ssize_t readOuter(archive *reader, void *stream, const void **buffer)
{
    const auto bytes = (*static_cast<ByteStream *>(stream))();
    if (!bytes) {
        archive_set_error(reader, EIO, "%s", qUtf8Printable(bytes.error().message));
        return -1;
    }
    *buffer = bytes->data();
    return bytes->size();
}

} // namespace

Result<ByteStream> openByteStream(const QString &path)
{
    const auto file = std::make_shared<QFile>(path);
    if (!file->open(QIODevice::ReadOnly))
        return invalidInput(file->errorString());
    if (!file->peek(4).startsWith("\x28\xb5\x2f\xfd")) {
        return ByteStream([file, block = QByteArray(blockSize, 0)]() mutable -> Result<QByteArrayView> {
            const qint64 count = file->read(block.data(), blockSize);
            return count < 0 ? Result<QByteArrayView>(invalidInput(file->errorString()))
                             : QByteArrayView(block).first(count);
        });
    }
    const std::shared_ptr<archive> reader(archive_read_new(), archive_read_free);
    archive_read_support_filter_zstd(reader.get());
    archive_read_support_format_raw(reader.get());
    archive_entry *entry = nullptr;
    if (archive_read_open_filename(reader.get(), QFile::encodeName(path).constData(), blockSize) != ARCHIVE_OK ||
        archive_read_next_header(reader.get(), &entry) != ARCHIVE_OK)
        return archiveError(reader.get());
    return dataOf(reader, std::nullopt);
}

ZipReader::ZipReader() : m_archive(archive_read_new(), archive_read_free) {}

Result<ZipReader> ZipReader::open(const QString &path)
{
    ZipReader zip;
    // By its directory, which has the sizes, and which a download that broke off lacks.
    archive_read_support_format_zip_seekable(zip.m_archive.get());
    if (archive_read_open_filename(zip.m_archive.get(), QFile::encodeName(path).constData(), blockSize) != ARCHIVE_OK)
        return archiveError(zip.m_archive.get());
    return zip;
}

Result<ZipReader> ZipReader::open(ByteStream bytes)
{
    ZipReader zip;
    zip.m_outer = std::make_shared<ByteStream>(std::move(bytes));
    archive_read_support_format_zip_streamable(zip.m_archive.get());
    if (archive_read_open(zip.m_archive.get(), zip.m_outer.get(), nullptr, readOuter, nullptr) != ARCHIVE_OK)
        return archiveError(zip.m_archive.get());
    return zip;
}

Result<std::optional<ZipReader::Member>> ZipReader::next()
{
    archive_entry *entry = nullptr;
    const int status = archive_read_next_header(m_archive.get(), &entry);
    if (status == ARCHIVE_EOF)
        return std::optional<Member>();
    if (status < ARCHIVE_WARN) // a warning is of a name that the locale cannot show
        return archiveError(m_archive.get());
    m_size = archive_entry_size_is_set(entry) != 0 ? std::optional<qint64>(archive_entry_size(entry)) : std::nullopt;
    return std::optional(Member{QString::fromUtf8(archive_entry_pathname(entry)), m_size});
}

ByteStream ZipReader::content() const
{
    return dataOf(m_archive, m_size);
}

} // namespace mos
