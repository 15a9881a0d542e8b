#include "base/copying.h"

#include "platform/file_system.h"

#include <QDir>

#include <filesystem>

namespace mos {

namespace {

namespace fs = std::filesystem;

fs::path native(const QString &path)
{
    return QFile::encodeName(path).toStdString();
}

Result<> outcomeOf(const std::error_code &failure, const QString &path)
{
    if (!failure)
        return {};
    return Error{ErrorCode::Storage,
                 QObject::tr("Cannot write %1: %2.").arg(path, QString::fromStdString(failure.message()))};
}

std::error_code copyAll(const fs::path &from, const fs::path &to)
{
    std::error_code failure;
    const fs::file_status status = fs::symlink_status(from, failure);
    if (fs::is_regular_file(status)) {
        const auto modified = fs::last_write_time(from, failure);
        if (fs::copy_file(from, to, failure))
            fs::last_write_time(to, modified, failure);
    } else if (fs::is_directory(status) && (fs::create_directory(to, failure), !failure)) {
        for (fs::directory_iterator each(from, failure), end; !failure && each != end; each.increment(failure)) {
            if (const std::error_code inner = copyAll(each->path(), to / each->path().filename()))
                return inner;
        }
    }
    return failure == std::errc::no_such_file_or_directory ? std::error_code() : failure;
}

} // namespace

QString freePath(const QString &path)
{
    QString free = path;
    for (int number = 2; QFileInfo::exists(free); ++number)
        free = path + '-' + QString::number(number);
    return free;
}

Result<> copyTree(const QString &from, const QString &to)
{
    const std::error_code failure = copyAll(native(from), native(to));
    if (!failure)
        return {};
    return Error{ErrorCode::Storage,
                 QObject::tr("Cannot copy %1 to %2: %3.").arg(from, to, QString::fromStdString(failure.message()))};
}

Result<> moveTree(const QString &from, const QString &to)
{
    std::error_code failure;
    fs::rename(native(from), native(to), failure);
    return outcomeOf(failure, to);
}

Result<> exchangeTrees(const QString &first, const QString &second)
{
    if (platform::exchangePaths(first, second))
        return {};
    const QString between = freePath(second);
    Result<> done = moveTree(second, between);
    if (done)
        done = moveTree(first, second);
    return done ? moveTree(between, first) : done;
}

Result<> flushToDisk(const QString &folder)
{
    return outcomeOf({platform::syncFileSystem(folder) ? 0 : errno, std::generic_category()}, folder);
}

} // namespace mos
