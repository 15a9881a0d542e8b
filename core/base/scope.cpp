#include "base/scope.h"

#include <QStringList>

namespace mos {

bool isAutomatedPlatform(const QString &platform)
{
    return platform == u"cron" || platform == u"subagent" || platform == u"kanban" || platform == u"tool";
}

bool isWebFrontEnd(const QString &platform)
{
    return platform == u"api_server" || platform == u"webui";
}

QString userOfChat(const QString &platform, const QString &senderId, const QString &chatType, const QString &chatId)
{
    static const QStringList ownPlatforms = {"cli", "tui", "desktop", "acp"};
    static const QStringList oneToOne = {"", "dm", "private", "direct"};
    if (ownPlatforms.contains(platform) || isAutomatedPlatform(platform))
        return {};
    if (oneToOne.contains(chatType, Qt::CaseInsensitive))
        return platform + ':' + (senderId.isEmpty() ? "unknown" : senderId);
    return chatId.isEmpty() ? platform + ":unknown" : platform + ":chat:" + chatId;
}

} // namespace mos
