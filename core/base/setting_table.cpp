#include "base/setting_table.h"

#include "base/files.h"

#include <QFileInfo>
#include <QUrl>

#include <algorithm>

namespace mos {
namespace {

using Kind = SettingSpec::Kind;

SettingSpec integer(const QString &key, int fallback, int minimum, int maximum, const QString &label,
                    const QString &help)
{
    return {key, Kind::Integer, fallback, label, help, {}, minimum, maximum};
}

SettingSpec choice(const QString &key, const QStringList &choices, const QString &label, const QString &help)
{
    return {key, Kind::Choice, choices.first(), label, help, choices};
}

SettingSpec flag(const QString &key, const QString &label, const QString &help)
{
    return {key, Kind::Flag, true, label, help, {"true", "false"}};
}

SettingSpec text(const QString &key, Kind kind, const QString &label, const QString &help)
{
    return {key, kind, QString(), label, help};
}

SettingSpec secret(const QString &key, const char *variable, const QString &label)
{
    SettingSpec spec =
        text(key, Kind::Secret, label,
             QObject::tr("Only if the server wants one. Empty means %1 from the environment.").arg(variable));
    spec.variable = variable;
    return spec;
}

SettingSpec withDefault(const QVariant &fallback, SettingSpec spec)
{
    spec.fallback = fallback;
    return spec;
}

} // namespace

const std::vector<SettingSpec> &settingTable()
{
    static const std::vector<SettingSpec> table = {
        integer(setting::recallBudget, 2400, 0, 100'000, QObject::tr("Budget for one prompt"),
                QObject::tr("The most characters injected for one prompt. 0 turns injection off.")),
        integer(setting::sessionCap, 12'000, 0, 10'000'000, QObject::tr("Cap for one session"),
                QObject::tr("Once a session has been given this many characters, only strong hits go in.")),
        integer(
            setting::profileBudget, 2000, 0, 100'000, QObject::tr("Budget for the profile"),
            QObject::tr("The most characters of rules and vital details that a session opens with. 0 turns it off.")),
        integer(setting::meaningWait, 250, 1, 60'000, QObject::tr("Wait for meaning"),
                QObject::tr("The milliseconds that a prompt waits for the embedder and the vector search. Then it is "
                            "answered by keyword.")),
        flag(setting::extraction, QObject::tr("Learn facts"),
             QObject::tr("From conversations, by rules and by the chat model if there is one.")),
        flag(setting::feedback, QObject::tr("Adjust trust"),
             QObject::tr("When a reply uses a fact, or the user confirms or corrects it.")),
        integer(setting::idleSeconds, 300, 1, 86'400, QObject::tr("Learn after a pause of"),
                QObject::tr("Seconds without a turn, in a session that has not ended.")),
        integer(setting::turnsAtOnce, 12, 1, 1000, QObject::tr("Or after this many turns"),
                QObject::tr("So that a session that never pauses is learned from too.")),
        choice(setting::chatProvider, {"none", "openai", "openrouter", "anthropic", "ollama", "llamacpp"},
               QObject::tr("Chat provider"),
               QObject::tr("New turns are sent there to be learned from. With none, learning is by rules only.")),
        text(setting::chatModel, Kind::Text, QObject::tr("Chat model"),
             QObject::tr("The model's name at the provider.")),
        text(setting::chatUrl, Kind::Url, QObject::tr("Chat URL"),
             QObject::tr("For openai, the base that ends in /v1. For the others, empty means their usual address.")),
        secret(setting::chatKey, "MEMORY_OS_LLM_API_KEY", QObject::tr("Chat API key")),
        integer(setting::dailyTokens, 200'000, 0, 2'000'000'000, QObject::tr("Tokens a day"),
                QObject::tr("Once they are spent, the chat model waits for the next day.")),
        choice(setting::embeddingProvider, {"builtin", "openai", "ollama", "none"}, QObject::tr("Embedding provider"),
               QObject::tr("What turns text into vectors. With openai (any compatible server) or ollama, your memory's "
                           "text is sent there.")),
        text(setting::embeddingModel, Kind::Text, QObject::tr("Embedding model"),
             QObject::tr("For builtin: english (the default), multilingual, or a folder's full path. Otherwise its "
                         "name at the provider.")),
        text(setting::embeddingUrl, Kind::Url, QObject::tr("Embedding URL"),
             QObject::tr("For openai, the base that ends in /v1. For ollama, empty means this machine.")),
        secret(setting::embeddingKey, "MEMORY_OS_EMBEDDING_API_KEY", QObject::tr("Embedding API key")),
        choice(setting::vectorBackend, {"embedded", "qdrant"}, QObject::tr("Vector store"),
               QObject::tr("Where vectors are searched. Switching copies them, and embeds nothing again.")),
        text(setting::qdrantUrl, Kind::Url, QObject::tr("Qdrant URL"),
             QObject::tr("The server's REST address, such as http://localhost:6333.")),
        secret(setting::qdrantKey, "QDRANT_API_KEY", QObject::tr("Qdrant API key")),
        text(setting::fabricPath, Kind::Folder, QObject::tr("Folder of work notes"),
             QObject::tr("One that you share with other agents, such as ~/fabric. Empty means fabric/ in the home.")),
        flag(setting::sessionNotes, QObject::tr("Take notes on sessions"),
             QObject::tr("Write what a session decided and solved into the work notes.")),
        integer(setting::handOffBudget, 1500, 0, 100'000, QObject::tr("Budget for hand-offs"),
                QObject::tr("The most characters of pending work and recent entries that a session opens with.")),
        text(setting::wikiPath, Kind::Folder, QObject::tr("Wiki folder"),
             QObject::tr("Any Obsidian vault or folder of Markdown. Empty means wiki/ in the home.")),
        text(setting::wikiExclude, Kind::Text, QObject::tr("Leave out of the wiki"),
             QObject::tr("Patterns as in a .gitignore, with commas between, such as Journal/, *.private.md.")),
        choice(setting::wikiCurate, {"auto", "on", "off"}, QObject::tr("Curate the wiki"),
               QObject::tr("Lets automation write its own pages and lists. A folder that you choose is never curated "
                           "until you turn that on for it.")),
        withDefault("default",
                    text(setting::wikiProfiles, Kind::Text, QObject::tr("Profiles that feed it"),
                         QObject::tr("With commas between. What they learn can be read by all your profiles."))),
        choice(setting::toolGroups, {"auto", "everyday", "fabric", "wiki", "all"}, QObject::tr("Tools for agents"),
               QObject::tr("Each costs room in every request. Left automatic, those for work notes come once they are "
                           "in use, and a connection of version 0.1 keeps all.")),
        withDefault(false, flag(setting::training, QObject::tr("Training tools"),
                                QObject::tr("Lets agents upload your entries for fine-tuning, which costs money, and "
                                            "switch their own model."))),
        withDefault("Qwen/Qwen3.5-9B",
                    text(setting::trainingModel, Kind::Text, QObject::tr("Base model"),
                         QObject::tr("What is fine-tuned and compared with, unless the agent names another."))),
        text(setting::trainingUrl, Kind::Url, QObject::tr("Training URL"),
             QObject::tr("The base that ends in /v1. Empty means Together AI.")),
        secret(setting::trainingKey, "MEMORY_OS_TRAINING_API_KEY", QObject::tr("Training API key")),
        flag(setting::upkeep, QObject::tr("Keep the memory clean"),
             QObject::tr("Archive what has long gone unused, merge duplicates and look for contradictions.")),
        integer(setting::reflections, 4, 0, 1000, QObject::tr("Reflections an hour"),
                QObject::tr("The most requests in which the chat model looks for contradictions. 0 turns that off.")),
        integer(setting::backupDays, 7, 0, 365, QObject::tr("Days between backups"),
                QObject::tr("With 0, one is made only when you ask, and before an upgrade.")),
        integer(setting::backupsKept, 4, 1, 1000, QObject::tr("Backups to keep"),
                QObject::tr("Of each kind: scheduled, asked for, and before an upgrade.")),
        integer(setting::traceCount, 2000, 1, 100'000, QObject::tr("Traces to keep"),
                QObject::tr("The oldest traces beyond this number are removed.")),
        integer(setting::traceDays, 30, 1, 3650, QObject::tr("Days to keep a trace"),
                QObject::tr("Older traces are removed.")),

    };
    return table;
}

Result<const SettingSpec *> findSetting(const QString &key)
{
    QStringList keys;
    for (const SettingSpec &spec : settingTable()) {
        if (spec.key == key)
            return &spec;
        keys << spec.key;
    }
    return invalidInput(QObject::tr("There is no setting \"%1\". The settings are: %2.").arg(key, keys.join(", ")));
}

Result<QVariant> SettingSpec::parse(const QString &text) const
{
    const QString value = text.trimmed();
    const auto refusal = [&](const QString &expected) {
        return invalidInput(QObject::tr("%1 must be %2, not \"%3\".").arg(key, expected, value));
    };
    switch (kind) {
    case Kind::Choice:
        if (!choices.contains(value.toLower()))
            return refusal(QObject::tr("one of %1").arg(choices.join(", ")));
        return QVariant(value.toLower());
    case Kind::Flag: {
        const qsizetype index =
            QStringList{"true", "false", "on", "off", "yes", "no", "1", "0"}.indexOf(value.toLower());
        if (index < 0)
            return refusal(QObject::tr("true or false"));
        return QVariant(index % 2 == 0);
    }
    case Kind::Integer: {
        bool isNumber = false;
        const int number = value.toInt(&isNumber);
        if (!isNumber || number < minimum || number > maximum)
            return refusal(QObject::tr("a whole number from %1 to %2").arg(minimum).arg(maximum));
        return QVariant(number);
    }
    case Kind::Url: {
        const QUrl url(value, QUrl::StrictMode);
        if (value.section('/', 0, 2).contains('@') || !url.userInfo().isEmpty() || value.contains('?')) {
            return invalidInput(
                QObject::tr("%1 may hold no password and no query. A key has a setting of its own.").arg(key));
        }
        if (!value.isEmpty() && (url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https")))
            return refusal(QObject::tr("an http:// or https:// address"));
        break;
    }
    case Kind::Folder:
        if (value.isEmpty())
            break;
        if (QFileInfo(canonicalPath(value)).isFile())
            return refusal(QObject::tr("a folder"));
        return QVariant(canonicalPath(value));
    case Kind::Secret:
        if (std::ranges::any_of(value, [](QChar c) { return c <= ' ' || c > '~'; }))
            return invalidInput(QObject::tr("%1 must be one word of ASCII characters.").arg(key));
        break;
    case Kind::Text:
        break;
    }
    return QVariant(value);
}

} // namespace mos
