#include "agents/hermes/hermes_config.h"

#include "agents/hermes/homes.h"
#include "agents/hermes/plugin_install.h"
#include "base/files.h"
#include "base/servers.h"
#include "base/text_file.h"
#include "providers/shared_keys.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

#include <yaml-cpp/yaml.h>

namespace mos {
namespace {

class Config
{
public:
    explicit Config(const QString &home) : m_home(home), m_yaml(legibleTextIn(home + "/config.yaml")) {}

    [[nodiscard]] QString text(const QStringList &path) const
    {
        const YAML::Node node = at(path);
        return node.IsScalar() ? expanded(QString::fromStdString(node.Scalar()).trimmed()) : QString();
    }

    [[nodiscard]] bool lists(const QStringList &path, const QString &item) const
    {
        const YAML::Node node = at(path);
        return node.IsSequence() && std::any_of(node.begin(), node.end(), [&](const YAML::Node &each) {
                   return each.IsScalar() && each.Scalar() == item.toStdString();
               });
    }

    [[nodiscard]] QString variable(const QString &name) const
    {
        if (name.isEmpty())
            return {};
        const QRegularExpression line(R"(^\h*(?:export\h+)?)" + QRegularExpression::escape(name) +
                                          R"re(\h*=\h*(?|"([^"\n]+)"|'([^'\n]+)'|["']?([^\s"']+(?:\h+[^\s"'#]+)*)))re",
                                      QRegularExpression::MultilineOption);
        QString value = name == u"HERMES_HOME" ? m_home : qEnvironmentVariable(qPrintable(name));
        for (const QRegularExpressionMatch &match : line.globalMatch(legibleTextIn(m_home + "/.env")))
            value = match.captured(1);
        return value;
    }

private:
    [[nodiscard]] YAML::Node at(const QStringList &path) const
    {
        try {
            YAML::Node node = YAML::Load(m_yaml.toStdString());
            for (const QString &key : path) {
                if (!node.IsMap())
                    return {};
                node.reset(node[key.toStdString()]);
            }
            return node.IsDefined() ? node : YAML::Node();
        } catch (const YAML::Exception &) {
            return {};
        }
    }

    [[nodiscard]] QString expanded(QString value) const
    {
        static const QRegularExpression reference(R"(\$\{(?:env:)?(\w+)\}|\$(HERMES_HOME))");
        for (const QRegularExpressionMatch &match : reference.globalMatch(value))
            value.replace(match.captured(), variable(match.captured(1) + match.captured(2)));
        return value;
    }

    QString m_home;
    QString m_yaml;
};

} // namespace

QString hermesHomeOf(Database &db, const Home &ours, const QString &profile)
{
    const std::vector<KnownHome> homes = knownHomes(db);
    const auto home = std::ranges::find_if(homes, [&](const KnownHome &each) {
        return each.connected && each.profile == profile && PluginInstall(each.path, {ours}).pointsAtOurHome();
    });
    return home == homes.end() ? QString() : home->path;
}

QString variableOf(const QString &hermesHome, const QString &name)
{
    return Config(hermesHome).variable(name);
}

QString modelNameOf(const QString &hermesHome)
{
    const Config config(hermesHome);
    const QString name = config.text({"model", "default"});
    return name.isEmpty() ? config.text({"model"}) + config.text({"model", "model"}) : name;
}

bool isPluginEnabled(const QString &hermesHome, const QString &name)
{
    return Config(hermesHome).lists({"plugins", "enabled"}, name) && !isPluginDisabled(hermesHome, name);
}

bool isPluginDisabled(const QString &hermesHome, const QString &name)
{
    return Config(hermesHome).lists({"plugins", "disabled"}, name);
}

WorkspacePlace workspaceOfProfile(Database &db, const Home &ours, const QString &profile)
{
    const QString hermesHome = hermesHomeOf(db, ours, profile);
    if (hermesHome.isEmpty())
        return {};
    const Config config(hermesHome);
    const auto limit = [&](const QString &key, int fallback) {
        const int set = config.text({"memory", key}).toInt();
        return set > 0 ? set : fallback;
    };
    const WorkspacePlace defaults;
    return {hermesHome + "/memories", limit("memory_char_limit", defaults.memoryLimit),
            limit("user_char_limit", defaults.userLimit)};
}

QString factStoreOf(const QString &hermesHome)
{
    const QString set = Config(hermesHome).text({"plugins", "hermes-memory-store", "db_path"});
    return canonicalPath(set.startsWith('~') ? set
                                             : QDir(hermesHome).filePath(set.isEmpty() ? "memory_store.db" : set));
}

std::optional<ChatChoice> chatModelOf(const QString &hermesHome)
{
    const Config config(hermesHome);
    const QString provider = config.text({"model", "provider"});
    const bool isCustom = provider.startsWith(u"custom:", Qt::CaseInsensitive);
    const QString named = isCustom ? "custom" : provider.toLower();
    // A provider with a name of its own has its details under that name.
    const auto detail = [&](const QStringList &keys) {
        QString value;
        for (const QStringList &place : {QStringList{"providers", provider.section(':', -1)}, QStringList{"model"}}) {
            for (const QString &key : keys)
                value = value.isEmpty() ? config.text(place + QStringList(key)) : value;
        }
        return value;
    };
    ChatChoice choice{"openai", detail({"base_url", "api", "url"}), modelNameOf(hermesHome), detail({"api_key"})};
    if (choice.key.isEmpty())
        choice.key = config.variable(detail({"key_env", "api_key_env"}));

    const QString host = QUrl(choice.url).host();
    const bool isAutomatic = named.isEmpty() || named == u"auto";
    if (named == u"openrouter" || host == u"openrouter.ai" || (isAutomatic && choice.url.isEmpty()))
        choice.provider = "openrouter";
    else if (named == u"anthropic" || detail({"api_mode", "transport"}) == u"anthropic_messages")
        choice.provider = "anthropic";
    else if (named == u"ollama" || QUrl(choice.url).port() == 11434)
        choice.provider = "ollama";
    else if (!isAutomatic &&
             !QStringList{"custom", "openai", "openai-api", "lmstudio", "vllm", "llamacpp"}.contains(named) &&
             choice.key.isEmpty())
        return std::nullopt; // it signs in, or has a key under a name of its own

    if (choice.url.isEmpty())
        choice.url = named.startsWith(u"openai") ? "https://api.openai.com/v1" : defaultChatUrl(choice.provider);
    if (choice.provider == u"anthropic" && choice.model.startsWith(u"anthropic/"))
        choice.model = choice.model.section('/', 1);
    if (choice.key.isEmpty())
        choice.key = config.variable(
            sharedKeyVariable(named == choice.provider && named != u"openai" ? defaultChatUrl(named) : choice.url));
    return !choice.model.isEmpty() && choice.check() ? std::optional(choice) : std::nullopt;
}

} // namespace mos
