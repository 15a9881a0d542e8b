#include "base/servers.h"

#include "base/settings.h"

#include <QUrl>

namespace mos {
namespace {

// OLLAMA_HOST may lack the scheme, the host or the port.
QString ollamaUrl()
{
    const QString set = qEnvironmentVariable("OLLAMA_HOST").trimmed();
    if (set.contains(u"://"))
        return QUrl(set).toString(QUrl::StripTrailingSlash);
    QUrl url("http://" + (set.isEmpty() || set.startsWith(':') ? "localhost" + set : set));
    if (url.host() == u"0.0.0.0")
        url.setHost("localhost");
    url.setPort(url.port(11434));
    return url.toString(QUrl::StripTrailingSlash);
}

QString urlForKey(const Settings &settings, const QString &name)
{
    const auto chosenOr = [&](const QString &key, const QString &usual) {
        return settings.text(key).isEmpty() ? usual : settings.text(key);
    };
    if (name == setting::chatKey)
        return chosenOr(setting::chatUrl, defaultChatUrl(settings.text(setting::chatProvider)));
    if (name == setting::embeddingKey)
        return chosenOr(setting::embeddingUrl,
                        settings.text(setting::embeddingProvider) == u"ollama" ? defaultOllamaUrl : QString());
    if (name == setting::trainingKey)
        return chosenOr(setting::trainingUrl, settings.flag(setting::training) ? defaultTrainingUrl : QString());
    return settings.text(setting::qdrantUrl);
}

} // namespace

QString defaultChatUrl(const QString &provider)
{
    static const QHash<QString, QString> urls = {{"openrouter", "https://openrouter.ai/api/v1"},
                                                 {"anthropic", "https://api.anthropic.com"},
                                                 {"llamacpp", "http://localhost:8080"}};
    return provider == u"ollama" ? ollamaUrl() : urls.value(provider);
}

QString originForKey(const Settings &settings, const QString &name)
{
    QUrl url(urlForKey(settings, name));
    if (url.port() == (url.scheme() == u"https" ? 443 : 80))
        url.setPort(-1);
    return url.toString(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

} // namespace mos
