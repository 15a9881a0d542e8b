#include "cli/command.h"

namespace mos::cli {

QJsonObject Invocation::scope() const
{
    QJsonObject scope;
    for (const char *name : {"profile", "user", "agent", "project"}) {
        if (options.isSet(name))
            scope[name] = options.value(name);
    }
    return scope;
}

bool Invocation::confirm(const QString &question, bool byDefault) const
{
    const auto answer = options.isSet("yes") ? true : ask(question, byDefault);
    if (answer != true)
        say(answer ? QObject::tr("Nothing was changed.")
                   : QObject::tr("Nothing was changed. Pass --yes to go ahead without being asked."));
    return answer == true;
}

ExitCode wrongUsage(const QString &message)
{
    say("memoryctl: " + message);
    say(QObject::tr("See memoryctl --help."));
    return WrongUsage;
}

ExitCode finish(const Invocation &invocation, const Result<QJsonObject> &reply, const QString &sentence)
{
    if (!reply)
        return fail(reply.error());
    if (invocation.wantsJson())
        printJson(*reply);
    say(sentence);
    return Success;
}

} // namespace mos::cli
