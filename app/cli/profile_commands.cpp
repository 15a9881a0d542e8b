#include "base/clock.h"
#include "cli/command.h"

#include <QJsonArray>

namespace mos::cli {
namespace {

QString sourceOf(const QJsonValue &line)
{
    const QJsonValue source = line["source"];
    const QString day =
        localTime(source["timestamp"].toDouble(line["timestamp"].toDouble())).date().toString(Qt::ISODate);
    QStringList parts = {QObject::tr("fact %1").arg(line["fact_id"].toInteger()), day};
    if (source.isObject())
        parts << QObject::tr("session %1").arg(oneLine(source["session_id"].toString()));
    else
        parts << (line["origin"] == "window" ? QObject::tr("entered in the window") : QObject::tr("from no session"));
    if (line["pinned"].toBool())
        parts << QObject::tr("pinned");
    if (line["earlier"].toBool())
        parts << QObject::tr("a later fact disagrees");
    return parts.join(", ");
}

void showProfile(const QJsonObject &profile)
{
    const QString project = oneLine(profile["project"].toString());
    const QHash<QString, QString> headings = {{"rules", QObject::tr("Standing rules:")},
                                              {"vital", QObject::tr("Never to be missed:")},
                                              {"pinned", QObject::tr("Pinned:")},
                                              {"project_rules", QObject::tr("Rules in %1:").arg(project)},
                                              {"project_facts", QObject::tr("Facts in %1:").arg(project)}};
    QString section;
    for (const QJsonValue line : profile["lines"].toArray()) {
        if (std::exchange(section, line["section"].toString()) != line["section"].toString())
            print(headings[section]);
        print("- " + oneLine(line["text"].toString()) + " (" + sourceOf(line) + ')');
    }
    if (section.isEmpty())
        say(QObject::tr(
            "The profile is empty. Tell an agent a rule, such as “From now on, answer briefly”, or pin a fact."));
    else
        say(QObject::tr("%L1 of %L2 characters.")
                .arg(profile["characters"].toInt())
                .arg(profile["budget_chars"].toInt()));
    if (const auto more = static_cast<int>(profile["left_out"].toArray().size()); more > 0)
        say(QObject::tr("%Ln more fact(s) had no room, and come when a prompt needs them.", nullptr, more));
}

void showProjects(const QJsonArray &projects)
{
    for (const QJsonValue project : projects) {
        const QStringList others = project["other_names"].toVariant().toStringList();
        print(oneLine(project["name"].toString()).leftJustified(24) + ' ' +
              QObject::tr("%Ln session(s)", nullptr, project["sessions"].toInt()) + ", " +
              QObject::tr("%Ln fact(s)", nullptr, project["facts"].toInt()) +
              (others.isEmpty() ? QString() : ", " + QObject::tr("also called %1").arg(oneLine(others.join(", ")))));
    }
    if (projects.isEmpty())
        say(QObject::tr("There are no projects yet. Each folder that an agent works in becomes one."));
}

} // namespace

ExitCode profile(const Invocation &invocation)
{
    const QStringList &words = invocation.arguments;
    HostLink link(invocation.home);
    if (words.isEmpty()) {
        const auto reply = link.call("profile.get", {{"scope", invocation.scope()}});
        if (!reply)
            return fail(reply.error());
        invocation.wantsJson() ? printJson(*reply) : showProfile(*reply);
        return Success;
    }
    const qint64 id = words.value(1).toLongLong();
    const QString &action = words.front();
    const QString leftOut = QObject::tr("It is out of the profile. A prompt can still recall it.");
    if (id > 0 && (action == u"pin" || action == u"unpin"))
        return finish(invocation, link.call("facts.pin", {{"fact_id", id}, {"pinned", action == u"pin"}}),
                      action == u"pin" ? QObject::tr("It is pinned.") : leftOut);
    if (id > 0 && (action == u"hide" || action == u"show"))
        return finish(invocation, link.call("facts.hide", {{"fact_id", id}, {"hidden", action == u"hide"}}),
                      action == u"hide" ? leftOut : QObject::tr("It is no longer hidden."));
    return wrongUsage(QObject::tr("Give nothing, or pin, unpin, hide or show with a fact's id."));
}

ExitCode project(const Invocation &invocation)
{
    const QStringList &words = invocation.arguments;
    const QString action = words.value(0, "list");
    HostLink link(invocation.home);
    const auto change = [&](const QString &method, QJsonObject params, const QString &sentence) {
        params["scope"] = invocation.scope();
        return finish(invocation, link.call(method, params), sentence);
    };
    if (action == u"rename" && words.size() == 3)
        return change("projects.rename", {{"project", words[1]}, {"name", words[2]}}, QObject::tr("It is renamed."));
    if (action == u"merge" && words.size() == 3)
        return change(
            "projects.merge", {{"project", words[1]}, {"into", words[2]}},
            QObject::tr("They are one project. To take that back: memoryctl project split %1").arg(oneLine(words[1])));
    if (action == u"split" && words.size() == 2)
        return change("projects.split", {{"name", words[1]}}, QObject::tr("It is a project of its own again."));
    if (action == u"move" && words.value(1).toLongLong() > 0)
        return change("facts.move", {{"fact_id", words[1].toLongLong()}, {"project", words.value(2, "")}},
                      QObject::tr("It is moved."));
    if (action != u"list" || words.size() > 1)
        return wrongUsage(QObject::tr(
            "Give list, rename or merge with two names, split with one, or move with a fact's id and a name or none."));
    const auto reply = link.call("projects.list", {{"scope", invocation.scope()}});
    if (!reply)
        return fail(reply.error());
    invocation.wantsJson() ? printJson(*reply) : showProjects(reply->value(u"projects").toArray());
    return Success;
}

} // namespace mos::cli
