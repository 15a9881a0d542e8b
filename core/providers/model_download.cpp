#include "providers/model_download.h"

#include "base/file_lock.h"
#include "base/files.h"
#include "net/http.h"
#include "platform/file_system.h"

#include <QCryptographicHash>
#include <QDir>

#include <algorithm>

namespace mos {
namespace {

using File = CatalogModel::File;
using Report = std::function<void(qint64)>;

constexpr int partialContent = 206;
constexpr double pauseAfterWrongBytesPerMb = 0.5; // seconds; a mirror that sends them will send them again

QString pathOf(const CatalogModel &model, const File &file)
{
    return model.folder() + '/' + file.path;
}

bool isPresent(const CatalogModel &model, const File &file)
{
    return QFileInfo(pathOf(model, file)).size() == file.size;
}

bool hasChecksum(const QString &path, const File &file)
{
    QFile content(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return content.open(QIODevice::ReadOnly) && hash.addData(&content) && hash.result().toHex() == file.sha256;
}

Error cannotWrite(const QFile &file)
{
    return {ErrorCode::Storage, QObject::tr("Cannot write %1: %2.").arg(file.fileName(), file.errorString())};
}

QString urlOf(const CatalogModel &model, const File &file)
{
    const QString hub = withoutTrailingSlashes(qEnvironmentVariable("HF_ENDPOINT").trimmed());
    return QStringList{hub.isEmpty() ? "https://huggingface.co" : hub, model.repository, "resolve", model.revision,
                       file.path}
        .join('/');
}

// A reply that runs past the file's size is cut off there, and then fails the checksum or is too long.
Result<> fetchRest(const QString &url, const File &file, QFile &part, const Report &report,
                   const CancellationToken &cancellation)
{
    HttpRequest request{.url = url, .followRedirects = true};
    if (part.size() > 0)
        request.headers << QString("Range: bytes=%1-").arg(part.size());
    bool first = true;
    request.receive = [&](int status, QByteArrayView piece) {
        if (std::exchange(first, false) && status != partialContent)
            part.resize(0);
        const bool written = part.write(piece.data(), piece.size()) == piece.size();
        report(std::min(part.size(), file.size));
        return written && part.size() <= file.size;
    };
    const auto reply = HttpClient().send(request, cancellation);
    if (part.error() != QFile::NoError)
        return cannotWrite(part);
    if (part.size() >= file.size)
        return {};
    if (!reply)
        return reply.error();
    if (reply->isSuccess() || reply->status == 416)
        return {};
    return Error{ErrorCode::Unavailable, QObject::tr("%1 answered HTTP %2.").arg(url, QString::number(reply->status)),
                 reply->retryAfterSeconds};
}

Result<> downloadFile(const CatalogModel &model, const File &file, const Report &report,
                      const CancellationToken &cancellation)
{
    const QString path = pathOf(model, file);
    if (const auto made = makeFolder(QFileInfo(path).path()); !made)
        return made.error();
    QFile part(path + ".part");
    if (!part.open(QIODevice::Append | QIODevice::Unbuffered))
        return cannotWrite(part);
    report(std::min(part.size(), file.size));
    const QString url = urlOf(model, file);
    const bool resumed = part.size() > 0;
    if (auto fetched = part.size() < file.size ? fetchRest(url, file, part, report, cancellation) : Result<>();
        !fetched)
        return fetched;
    platform::syncFile(part.handle());
    if (!hasChecksum(part.fileName(), file)) {
        const double megabytes = resumed ? 0 : static_cast<double>(part.size()) / 1e6;
        part.remove();
        return Error{ErrorCode::Unavailable,
                     QObject::tr("What came from %1 has the wrong checksum, and was deleted.").arg(url),
                     megabytes * pauseAfterWrongBytesPerMb};
    }
    QFile::remove(path);
    return part.rename(path) ? Result<>() : cannotWrite(part);
}

} // namespace

bool isDownloaded(const CatalogModel &model)
{
    return std::ranges::all_of(model.files, [&](const File &file) { return isPresent(model, file); });
}

Result<> download(const CatalogModel &model, const Report &report, const CancellationToken &cancellation)
{
    if (QStringList{"1", "true", "yes", "on"}.contains(qEnvironmentVariable("HF_HUB_OFFLINE").toLower()))
        return Error{ErrorCode::Unavailable, QObject::tr("HF_HUB_OFFLINE is set.")};
    if (const auto made = makeFolder(model.folder()); !made)
        return made.error();
    FileLock lock(model.folder() + "/download.lock");
    for (Result<bool> locked = false; !locked.valueOr(false); locked = lock.tryLock(100)) {
        if (!locked || cancellation.isCancelled())
            return locked ? interrupted() : locked.error();
    }
    qint64 done = 0;
    for (const File &file : model.files) {
        const Report reportFile = [&](qint64 bytes) { report(done + bytes); };
        if (auto got = isPresent(model, file) ? Result<>() : downloadFile(model, file, reportFile, cancellation); !got)
            return got;
        done += file.size;
    }
    return {};
}

void removeDamagedFiles(const CatalogModel &model)
{
    for (const File &file : model.files) {
        if (!hasChecksum(pathOf(model, file), file))
            QFile::remove(pathOf(model, file));
    }
}

} // namespace mos
