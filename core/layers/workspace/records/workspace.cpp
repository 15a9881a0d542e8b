#include "layers/workspace/records/workspace.h"

#include "base/file_lock.h"
#include "base/files.h"
#include "base/text_file.h"
#include "layers/workspace/records/entries.h"
#include "text/unicode.h"

#include <QDir>
#include <QUrl>

namespace mos {
namespace {

constexpr int ownLimit = 2400;
constexpr int lockTimeoutMs = 10'000;

bool isAgents(WorkspaceFile file)
{
    return file == WorkspaceFile::Memory || file == WorkspaceFile::User;
}

Result<WorkspaceText> withText(WorkspaceText stored, WorkspaceFile file)
{
    const auto text = stored.path.isEmpty() ? QString() : readTextFile(stored.path);
    if (!text && text.error().code != ErrorCode::NotFound)
        return text.error();
    stored.text = text ? Workspace::tidied(file, *text) : QString();
    if (!text && file == WorkspaceFile::GroundTruth)
        stored.text = Workspace::defaultGroundTruth();
    return stored;
}

Result<QString> merged(WorkspaceFile file, const QString &base, const QString &mine, const QString &theirs)
{
    if (base == theirs)
        return mine;
    if (isAgents(file))
        return joinEntries(mergeEntries(splitEntries(base), splitEntries(mine), splitEntries(theirs)));
    if (file == WorkspaceFile::GroundTruth)
        return invalidInput(
            QObject::tr("The ground-truth text was changed elsewhere during this edit. Nothing was saved."));
    CreativeText creative(mine);
    creative.follow(CreativeText(base), CreativeText(theirs));
    return creative.text();
}

} // namespace

QString Workspace::tidied(WorkspaceFile file, const QString &text)
{
    const QString plain = withLf(text).remove(QChar::Null);
    return isAgents(file) ? joinEntries(splitEntries(plain)) : plain.trimmed();
}

QString Workspace::defaultGroundTruth()
{
    return QString::fromUtf8(readResource("prompts/ground-truth.md")).trimmed();
}

QString Workspace::ownCreativePath(const QString &profile) const
{
    return m_home.path() + "/workspace/" + QUrl::toPercentEncoding(profile, {}, ".").left(200) + "/CREATIVE.md";
}

Result<WorkspaceText> Workspace::locate(const QString &profile, WorkspaceFile file) const
{
    if (file == WorkspaceFile::GroundTruth)
        return WorkspaceText{m_home.path() + "/ground-truth.md", {}, ownLimit};
    const auto place = m_locate(profile);
    if (!place)
        return place.error();
    const QString memories = place->folder + '/';
    const bool connected = !place->folder.isEmpty();
    if (file == WorkspaceFile::Creative)
        return WorkspaceText{connected ? memories + "CREATIVE.md" : ownCreativePath(profile), {}, ownLimit};
    const bool isMemory = file == WorkspaceFile::Memory;
    return WorkspaceText{connected ? memories + (isMemory ? "MEMORY.md" : "USER.md") : QString(),
                         {},
                         isMemory ? place->memoryLimit : place->userLimit};
}

Result<WorkspaceText> Workspace::read(const QString &profile, WorkspaceFile file) const
{
    const auto located = locate(profile, file);
    return located ? withText(*located, file) : located;
}

Result<WorkspaceText> Workspace::rewrite(const QString &profile, WorkspaceFile file,
                                         const std::function<Result<QString>(const WorkspaceText &)> &edit) const
{
    auto stored = locate(profile, file);
    if (!stored)
        return stored;
    if (stored->path.isEmpty())
        return notFound(
            QObject::tr("That file is the agent's, and no agent is connected to the profile %1.").arg(profile));
    if (const auto made = makeFolder(QFileInfo(stored->path).path()); !made)
        return made.error();
    // The agent takes the same lock, and waits for it without limit.
    FileLock lock(isAgents(file) ? stored->path + ".lock" : m_home.lockPath("workspace"));
    if (const auto locked = lock.tryLock(lockTimeoutMs); !locked || !*locked)
        return locked ? Error{ErrorCode::Unavailable, QObject::tr("Another program is writing %1.").arg(stored->path)}
                      : locked.error();

    stored = withText(*stored, file);
    const auto edited = stored ? edit(*stored) : stored.error();
    if (!edited)
        return edited.error();
    const QString text = tidied(file, *edited);
    if (std::exchange(stored->text, text) == text)
        return stored;
    if (file == WorkspaceFile::GroundTruth && text == defaultGroundTruth() && QFile::remove(stored->path))
        return stored; // so that a later version's text applies
    // The agent reads its own files as UTF-8 alone.
    const auto written = writeFileAtomically(
        stored->path,
        isAgents(file) ? text.toUtf8() : TextFile(readFile(stored->path).valueOr({})).encode(text + '\n'));
    return written ? stored : written.error();
}

Result<WorkspaceText> Workspace::save(const QString &profile, WorkspaceFile file, const QString &text,
                                      const std::optional<QString> &base) const
{
    return rewrite(profile, file, [&](const WorkspaceText &stored) -> Result<QString> {
        auto wanted = merged(file, base ? tidied(file, *base) : stored.text, tidied(file, text), stored.text);
        const qsizetype length = wanted ? codePointCount(tidied(file, *wanted)) : 0;
        // A file that is over its limit already may still be made shorter.
        if (length > stored.limit && length >= codePointCount(stored.text)) {
            return invalidInput(QObject::tr("%1 would have %2 characters, and its limit is %3. Nothing was saved.")
                                    .arg(QFileInfo(stored.path).fileName())
                                    .arg(length)
                                    .arg(stored.limit));
        }
        return wanted;
    });
}

Result<> Workspace::changeCreative(const QString &profile, const std::function<void(CreativeText &)> &edit) const
{
    const auto written = rewrite(profile, WorkspaceFile::Creative, [&](const WorkspaceText &stored) {
        CreativeText creative(stored.text);
        const QString before = creative.text();
        edit(creative);
        return creative.text() == before ? stored.text : creative.text();
    });
    return written ? Result<>() : written.error();
}

Result<> Workspace::handOverCreative(const QString &profile) const
{
    const auto own = readTextFile(ownCreativePath(profile));
    if (!own || locate(profile, WorkspaceFile::Creative).valueOr({ownCreativePath(profile), {}}).path ==
                    ownCreativePath(profile))
        return {};
    const auto moved = rewrite(profile, WorkspaceFile::Creative, [&](const WorkspaceText &stored) {
        return stored.text.isEmpty() ? *own : merged(WorkspaceFile::Creative, {}, stored.text, *own);
    });
    if (!moved)
        return moved.error();
    QFile::remove(ownCreativePath(profile));
    return {};
}

} // namespace mos
