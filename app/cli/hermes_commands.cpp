#include "agents/hermes/connect_wording.h"
#include "agents/hermes/homes.h"
#include "base/files.h"
#include "cli/command.h"

#include <QThread>

namespace mos::cli {
namespace {

QString hermesHomeOf(const Invocation &invocation)
{
    return invocation.options.isSet("hermes-home") ? canonicalPath(invocation.options.value("hermes-home"))
                                                   : defaultHermesHome();
}

QJsonObject hermesParams(const Invocation &invocation)
{
    if (!invocation.options.isSet("ssh"))
        return {{"hermes_home", hermesHomeOf(invocation)}};
    return {{"ssh", invocation.options.value("ssh")}, {"hermes_home", invocation.options.value("hermes-home")}};
}

// A Hermes in a container or on a server cannot start a host itself.
void leaveHostRunning(const Invocation &invocation, HostLink &link)
{
    constexpr int startTimeoutMs = 10'000;
    link.release();
    if (!Client::connect(invocation.home) && startServe(invocation.home)) {
        // Polls, since a host that is starting gives no notice.
        for (const QDeadlineTimer deadline(startTimeoutMs);
             !deadline.hasExpired() && !Client::connect(invocation.home);)
            QThread::msleep(20);
    }
    say(connect_wording::needsHost() + ' ' + QObject::tr("One is running now."));
}

void showPlan(const QJsonObject &plan)
{
    say(QObject::tr("Hermes home:  %1").arg(plan["hermes_home"].toString()));
    say(QObject::tr("Profile:      %1").arg(plan["profile"].toString()));
    say(QObject::tr("Installs:     %1").arg(plan["plugin"].toString()));
    say(QObject::tr("Sets:         memory.provider in %1").arg(plan["config"].toString()));
    if (const QString replaced = plan["replaces"].toString(); !replaced.isEmpty())
        say(QObject::tr("Replaces:     the provider \"%1\", as Hermes has room for one. Its data is not touched.")
                .arg(replaced));
    if (const QString other = plan["other_memory"].toString(); !other.isEmpty())
        say(connect_wording::usesOtherMemory(other));
    if (plan["disabled"].toBool())
        say(connect_wording::pluginIsDisabled(plan["hermes_home"].toString()) + ' ' + connect_wording::enablePlugin());
    if (plan["original"]["plugin"].toBool())
        say(connect_wording::originalPluginIsOn(plan["hermes_home"].toString()));
}

// --yes marks nobody: a wrong guess would show the owner's memory to someone else.
Result<> chooseOwners(const Invocation &invocation, HostLink &link, const QJsonArray &senders)
{
    QStringList owners = invocation.options.values("owner");
    for (const auto &entry : senders) {
        const QJsonObject sender = entry.toObject();
        const QString user = sender["user"].toString();
        if (sender["owner"].toBool() || owners.contains(user))
            continue;
        const QString name = sender["name"].toString();
        const QString who = oneLine(name.isEmpty() ? user : user + " (" + name + ')');
        link.release();
        const auto isOwner =
            invocation.options.isSet("yes") ? std::nullopt : ask(QObject::tr("Is %1 you?").arg(who), false);
        if (isOwner == true)
            owners << user;
        else if (!isOwner)
            say(QObject::tr("%1 has a separate memory. If that is you: memoryctl owner add %2")
                    .arg(who, oneLine(user)));
    }
    for (const QString &user : owners) {
        if (const auto added = link.call("owner.add", {{"user", user}}); !added)
            return added.error();
    }
    return {};
}

Result<> offerImport(const Invocation &invocation, HostLink &link, QJsonObject &plan)
{
    const int sessions = plan["sessions"].toInt();
    const int facts = plan["facts"].toInt();
    if (sessions + facts == 0 || invocation.options.isSet("no-import"))
        return {};
    link.release();
    const QString home = plan["hermes_home"].toString();
    const QString amount = connect_wording::history(sessions, facts);
    if (!invocation.options.isSet("yes") &&
        ask(QObject::tr("Import the %1 that Hermes already has?").arg(amount), true) != true) {
        say(QObject::tr("To import them later: memoryctl import %1").arg(home));
        return {};
    }
    const auto report = runImport(link, home, {});
    if (!report)
        return report.error();
    plan["import"] = *report;
    return {};
}

// What is offered beyond the one home: the other profiles, and the original's folders.
class FurtherSteps
{
public:
    FurtherSteps(const Invocation &invocation, HostLink &link, const QJsonObject &plan)
        : m_invocation(invocation), m_link(link), m_plan(plan)
    {}

    // A step that fails does not stop the others. Returns whether none did.
    bool offer()
    {
        std::vector<Result<>> outcomes;
        for (const auto &home : m_plan["other_homes"].toArray())
            outcomes.push_back(offerProfile(home.toString()));
        const QJsonObject original = m_plan["original"].toObject();
        outcomes.push_back(offerFolder(setting::fabricPath, original["fabric"].toString(), 0));
        outcomes.push_back(
            offerFolder(setting::wikiPath, original["wiki"].toString(), original["hides_pages"].toInt()));
        std::erase_if(outcomes, [](const Result<> &outcome) { return bool(outcome); });
        for (const Result<> &outcome : outcomes)
            fail(outcome.error());
        return outcomes.empty();
    }

private:
    // --yes takes on nothing, and --all only what takes nothing away.
    bool wants(const QString &question, bool takesAway)
    {
        m_link.release();
        if (m_invocation.options.isSet("dry-run"))
            return false;
        if (m_invocation.options.isSet("all") && !takesAway)
            return true;
        // Whoever comes back to a Hermes that is connected has turned these down once.
        return !m_invocation.options.isSet("yes") && ask(question, !takesAway && !m_plan["connected"].toBool()) == true;
    }

    Result<> offerProfile(const QString &home)
    {
        auto plan = m_link.call("hermes.connect", {{"hermes_home", home}, {"dry_run", true}});
        if (!plan && !m_invocation.options.isSet("all")) {
            say(plan.error().message); // nobody asked for this one
            return {};
        }
        if (!plan)
            return plan.error();
        if (plan->value(u"connected").toBool())
            return {};
        if (m_invocation.options.isSet("all") || !m_invocation.options.isSet("yes"))
            showPlan(*plan);
        if (!wants(QObject::tr("Connect the profile in %1 too?").arg(home),
                   !plan->value(u"other_memory").toString().isEmpty())) {
            say(QObject::tr("Another Hermes profile: memoryctl connect hermes --hermes-home %1").arg(home));
            return {};
        }
        plan = m_link.call("hermes.connect", {{"hermes_home", home}});
        if (!plan)
            return plan.error();
        const auto imported = offerImport(m_invocation, m_link, *plan);
        const auto chosen = chooseOwners(m_invocation, m_link, plan->value(u"senders").toArray());
        return imported ? chosen : imported;
    }

    Result<> offerFolder(const QString &key, const QString &folder, int hiddenPages)
    {
        if (folder.isEmpty())
            return {};
        if (hiddenPages > 0)
            say(connect_wording::hidesPages(hiddenPages));
        if (!wants(QObject::tr("Carry on with the original's folder %1?").arg(folder), hiddenPages > 0)) {
            say(QObject::tr("To carry on with the original's folder: memoryctl config set %1 %2").arg(key, folder));
            return {};
        }
        auto set = Settings(m_invocation.home).set(key, folder);
        if (set)
            say(QObject::tr("%1 is now %2.").arg(key, folder));
        return set;
    }

    const Invocation &m_invocation;
    HostLink &m_link;
    const QJsonObject m_plan; // as it was before connecting
};

// --yes picks none: a model costs money, and is sent what the user says.
Result<> chooseChatModel(const Invocation &invocation, HostLink &link, const QString &hermesHome)
{
    QString chosen = invocation.options.value("llm");
    if (chosen.isEmpty() && !ChatChoice::from(Settings(invocation.home)).isNone())
        return {};
    const auto reply = chosen.isEmpty() ? link.call("llm.offers", {{"hermes_home", hermesHome}}) : QJsonObject();
    link.release();
    for (const auto &entry : reply.valueOr({}).value(u"offers").toArray()) {
        const QJsonObject offer = entry.toObject();
        const QString model = oneLine(
            (offer["paid"].toBool() ? QObject::tr("%1 at %2, which may charge for it") : QObject::tr("%1 at %2"))
                .arg(offer["model"].toString(), offer["url"].toString()));
        const auto wanted = invocation.options.isSet("yes")
                                ? std::nullopt
                                : ask(QObject::tr("Learn facts from new turns with %1?").arg(model), false);
        if (!wanted)
            say(QObject::tr("To learn with %1: memoryctl connect hermes --llm %2").arg(model, offer["id"].toString()));
        if (wanted == true) {
            chosen = offer["id"].toString();
            break;
        }
    }
    if (chosen.isEmpty()) {
        say(QObject::tr("Learning is by rules only until a chat model is chosen (llm.provider)."));
        return {};
    }
    const auto used = link.call("llm.use", {{"id", chosen}, {"hermes_home", hermesHome}});
    if (!used)
        return used.error();
    say(QObject::tr("New turns are learned from with %1.").arg(ChatChoice::from(Settings(invocation.home)).name()));
    return {};
}

} // namespace

ExitCode connectHermes(const Invocation &invocation)
{
    if (invocation.options.isSet("llm") && !QStringList{"hermes", "ollama"}.contains(invocation.options.value("llm")))
        return wrongUsage(QObject::tr("--llm must be hermes or ollama."));
    HostLink link(invocation.home);
    QJsonObject params = hermesParams(invocation);
    params["profile"] = invocation.options.value("profile");
    params["dry_run"] = true;
    auto plan = link.call("hermes.connect", params);
    if (!plan)
        return fail(plan.error());
    showPlan(*plan);
    FurtherSteps further(invocation, link, *plan);

    if (invocation.options.isSet("dry-run")) {
        further.offer();
    } else {
        link.release();
        if (!invocation.confirm(QObject::tr("Connect?"), true))
            return Failure;
        params["dry_run"] = false;
        plan = link.call("hermes.connect", params);
        if (!plan)
            return fail(plan.error());
        say(QObject::tr("Connected."));
        const auto imported = offerImport(invocation, link, *plan);
        auto chosen = chooseOwners(invocation, link, plan->value(u"senders").toArray());
        if (chosen && (!invocation.options.isSet("ssh") || invocation.options.isSet("llm")))
            chosen = chooseChatModel(invocation, link, hermesHomeOf(invocation));
        const bool furtherWorked = further.offer();
        if (plan->value(u"guest").toBool() || invocation.options.isSet("docker"))
            leaveHostRunning(invocation, link);
        say(connect_wording::restart());
        if (!imported || !chosen)
            return fail(imported ? chosen.error() : imported.error());
        if (!furtherWorked)
            return Failure;
    }
    if (invocation.wantsJson())
        printJson(*plan);
    return Success;
}

ExitCode disconnectHermes(const Invocation &invocation)
{
    if (invocation.options.isSet("dry-run"))
        return wrongUsage(QObject::tr("%1 does not take --%2.").arg("disconnect hermes", "dry-run"));
    const auto reply = HostLink(invocation.home).call("hermes.disconnect", hermesParams(invocation));
    if (!reply)
        return fail(reply.error());
    const QString provider = reply->value(u"provider").toString();
    say(provider.isEmpty()
            ? QObject::tr("Disconnected: Hermes has only its built-in memory. What Memory OS stored is kept.")
            : QObject::tr("Disconnected: Hermes uses the provider \"%1\". What Memory OS stored is kept.")
                  .arg(provider));
    say(connect_wording::restart());
    if (invocation.wantsJson())
        printJson(*reply);
    return Success;
}

} // namespace mos::cli
