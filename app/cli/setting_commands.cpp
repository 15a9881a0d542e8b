#include "base/settings.h"
#include "cli/command.h"

#include <QTextStream>

namespace mos::cli {
namespace {

ExitCode listSettings(const Invocation &invocation, const Settings &settings)
{
    QJsonObject values;
    for (const SettingSpec &spec : settingTable()) {
        values[spec.key] = QJsonValue::fromVariant(settings.shown(spec.key));
        if (!invocation.wantsJson())
            print((spec.key + " = " + settings.shown(spec.key).toString()).trimmed());
    }
    if (invocation.wantsJson())
        printJson(values);
    return Success;
}

} // namespace

// Settings need no host: a running one sees the file change.
ExitCode config(const Invocation &invocation)
{
    const QStringList &words = invocation.arguments;
    Settings settings(invocation.home);
    if (words[0] != u"set" && !settings.problem().isEmpty())
        say(settings.problem());
    if (words == QStringList{"list"})
        return listSettings(invocation, settings);
    if (!(words[0] == u"get" && words.size() == 2) && !(words[0] == u"set" && words.size() == 3))
        return wrongUsage(QObject::tr("Usage: memoryctl config get KEY | set KEY VALUE | list"));

    const auto spec = findSetting(words[1]);
    if (!spec)
        return fail(spec.error());
    if (words[0] == u"set") {
        // An argument can be read in the process list and the shell's history.
        const QString value = (*spec)->isSecret() && words[2] == u"-" ? QTextStream(stdin).readLine() : words[2];
        if (const auto stored = settings.set(words[1], value); !stored)
            return fail(stored.error());
        if (!settings.problem().isEmpty())
            say(settings.problem());
        // Hermes reads its list of tools before it starts a host.
        if (QStringList{setting::toolGroups, setting::training, setting::fabricPath}.contains(words[1]) &&
            QFileInfo::exists(invocation.home.databasePath()))
            std::ignore = HostLink(invocation.home).call("agents.refresh");
    }
    if (invocation.wantsJson())
        printJson({{"key", words[1]}, {"value", QJsonValue::fromVariant(settings.shown(words[1]))}});
    else if (words[0] == u"get")
        print(settings.shown(words[1]).toString());
    return Success;
}

ExitCode owner(const Invocation &invocation)
{
    const QStringList &words = invocation.arguments;
    const bool lists = words == QStringList{"list"};
    if (!lists && !(words.size() == 2 && (words[0] == u"add" || words[0] == u"remove")))
        return wrongUsage(QObject::tr("Usage: memoryctl owner add ID | remove ID | list"));
    const auto reply = HostLink(invocation.home).call("owner." + words[0], {{"user", words.value(1)}});
    if (!reply)
        return fail(reply.error());

    if (invocation.wantsJson()) {
        printJson(*reply);
    } else if (lists) {
        for (const auto &entry : reply->value(u"senders").toArray()) {
            const QJsonObject sender = entry.toObject();
            print(oneLine(sender["user"].toString()) + '\t' + (sender["owner"].toBool() ? "owner" : "other") + '\t' +
                  oneLine(sender["name"].toString()));
        }
    } else {
        say((words[0] == u"add" ? QObject::tr("%1 now shares your memory.")
                                : QObject::tr("%1 no longer shares your memory."))
                .arg(words[1]));
    }
    return Success;
}

} // namespace mos::cli
