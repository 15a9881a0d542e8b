#include "agents/coding/hook_session.h"

#include "base/files.h"
#include "base/hash.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace mos {

QString HookSession::pathOf(const Home &home, const QString &agent, const QString &sessionId)
{
    return folderIn(home) + '/' + agent + '-' + QString::number(static_cast<quint64>(stableHash(sessionId)), 16) +
           ".json";
}

HookSession HookSession::read(const QString &path)
{
    const QJsonObject file = readJsonObject(path).valueOr({});
    HookSession session{.waiting = file["waiting"].toObject(),
                        .turn = file["turn"].toString(),
                        .forkedFile = file["forked_file"].toString(),
                        .question = file["question"].toString(),
                        .secrets = {},
                        .isAnswered = file["answered"].toBool(),
                        .isUnkept = file["unkept"].toBool(),
                        .lastReply = file["last_reply"].toString(),
                        .needsOpening = file["needs_opening"].toBool(),
                        .wasWarned = file["warned"].toBool()};
    for (const QJsonValue pair : file["secrets"].toArray())
        session.secrets.byLength[pair[0].toInt(1)].insert(pair[1].toInteger());
    return session;
}

Result<> HookSession::write(const QString &path) const
{
    QJsonArray pairs;
    for (const auto &[length, digests] : secrets.byLength) {
        for (const qint64 digest : digests)
            pairs.append(QJsonArray{length, digest});
    }
    const QJsonObject file{{"waiting", waiting},      {"turn", turn},
                           {"question", question},    {"secrets", pairs},
                           {"answered", isAnswered},  {"unkept", isUnkept},
                           {"last_reply", lastReply}, {"needs_opening", needsOpening},
                           {"warned", wasWarned},     {"forked_file", forkedFile}};
    const Result<> made = makeFolder(QFileInfo(path).path(), Access::OwnerOnly);
    return made ? writeFileAtomically(path, QJsonDocument(file).toJson(QJsonDocument::Compact), Access::OwnerOnly)
                : made;
}

QString HookSession::masked(Role role, const QString &text, const QString &preceding)
{
    const Masked found = maskAfter(preceding, role, text);
    for (const QString &secret : found.secrets)
        secrets.add(secret);
    QString safe = secrets.masked(maskRecurrences(found.text, found.secrets));
    if (role == Role::Assistant)
        question = found.hasLabel ? safe.right(maxQuestionLength) : QString();
    return safe;
}

} // namespace mos
