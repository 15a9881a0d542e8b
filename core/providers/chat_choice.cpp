#include "providers/chat_choice.h"

#include "base/servers.h"
#include "net/http.h"
#include "providers/shared_keys.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QUrl>

namespace mos {
namespace {

constexpr qint64 ollamaTimeoutMs = 700;

// People paste the whole address from a provider's examples.
QString baseOf(const QString &provider, QString url)
{
    static const QRegularExpression request("(?:/chat/completions|/messages|/api/(?:chat|generate))?/*$");
    url.remove(request);
    const bool keepsVersion = provider == u"openai" || provider == u"openrouter";
    return !keepsVersion && url.endsWith(u"/v1") ? url.chopped(3) : url;
}

} // namespace

ChatChoice ChatChoice::from(const Settings &settings)
{
    ChatChoice choice{settings.text(setting::chatProvider), {}, {}};
    if (choice.isNone())
        return choice;
    const QString url = settings.text(setting::chatUrl);
    choice.url = url.isEmpty() ? defaultChatUrl(choice.provider) : baseOf(choice.provider, url);
    choice.model = settings.text(setting::chatModel);
    choice.key = settings.text(setting::chatKey);
    if (choice.key.isEmpty())
        choice.key = sharedKeyFor(choice.url);
    return choice;
}

Result<> ChatChoice::saveTo(Settings &settings) const
{
    const std::vector<std::pair<QString, QString>> steps = {{setting::chatProvider, "none"},
                                                            {setting::chatUrl, url},
                                                            {setting::chatModel, model},
                                                            {setting::chatKey, key},
                                                            {setting::chatProvider, provider}};
    for (const auto &[name, value] : steps) {
        if (const auto parsed = (*findSetting(name))->parse(value); !parsed)
            return parsed.error();
    }
    for (const auto &[name, value] : steps) {
        if (auto set = settings.set(name, value); !set)
            return set;
    }
    return {};
}

Result<> ChatChoice::check() const
{
    const auto missing = [](const QString &advice) { return Error{ErrorCode::Refused, advice}; };
    if (isNone())
        return missing(QObject::tr("No chat model is chosen: llm.provider is none."));
    if (url.isEmpty())
        return missing(QObject::tr("Set llm.url, for example to https://api.openai.com/v1."));
    if (model.isEmpty() && provider != u"llamacpp" && provider != u"openai")
        return missing(QObject::tr("Set llm.model to the name of a model at %1.").arg(provider));
    // Without one it would be refused, but only after the conversation had been sent.
    if (key.isEmpty() && !sharedKeyVariable(url).isEmpty())
        return missing(QObject::tr("Set llm.api_key, or %1 in the environment.").arg(sharedKeyVariable(url)));
    return {};
}

std::optional<ChatChoice> findLocalOllama()
{
    JsonApi api(defaultChatUrl("ollama"), {}, {});
    const QJsonObject tags =
        api.read(api.send("GET", "/api/tags", {}, CancellationToken().atMost(ollamaTimeoutMs))).valueOr({});
    for (const auto &entry : tags["models"].toArray()) {
        const QJsonObject model = entry.toObject();
        const QString name = model["name"].toString();
        const bool embeds = name.contains(u"embed") || model["details"]["family"].toString().contains(u"bert");
        if (!name.isEmpty() && !embeds && !model.contains(u"remote_host") && !name.endsWith(u"cloud"))
            return ChatChoice{"ollama", api.baseUrl(), name};
    }
    return std::nullopt;
}

} // namespace mos
