#include "cli/command.h"

#include "base/clock.h"

#include <QDateTime>

namespace mos::cli {
namespace {

std::optional<QJsonObject> targetOf(const Invocation &invocation)
{
    const QCommandLineParser &options = invocation.options;
    std::vector<QJsonObject> targets;
    if (!invocation.arguments.isEmpty())
        targets.push_back({{"text", invocation.arguments.join(' ')}});
    for (const QString &text : options.values("text"))
        targets.push_back({{"text", text}});
    for (const QString &session : options.values("session"))
        targets.push_back({{"session_id", session}});
    for (const QString &person : options.values("person"))
        targets.push_back({{"person", person}});
    for (const QString &entry : options.values("entry"))
        targets.push_back({{"source", "fabric"}, {"id", entry}});
    for (const auto &[option, source] :
         {std::pair("turn", "sessions"), std::pair("fact", "facts"), std::pair("page", "wiki")}) {
        for (const QString &id : options.values(option)) {
            if (id.toLongLong() <= 0)
                return std::nullopt;
            targets.push_back({{"source", source}, {"id", id}});
        }
    }
    return targets.size() == 1 ? std::optional(targets.front()) : std::nullopt;
}

QString amountOf(const QJsonObject &report)
{
    const int facts = report["facts"].toInt();
    const int entries = report["entries"].toInt();
    const int pages = report["pages"].toInt();
    return (facts > 0 ? QObject::tr("%Ln fact(s)", nullptr, facts) + ", " : QString()) +
           (entries > 0 ? QObject::tr("%Ln entry(s)", nullptr, entries) + ", " : QString()) +
           (pages > 0 ? QObject::tr("what we hold of it from %Ln wiki page(s)", nullptr, pages) + ", " : QString()) +
           QObject::tr("%1 in %2, and %3")
               .arg(QObject::tr("%Ln message(s)", nullptr, report["messages"].toInt()),
                    QObject::tr("%Ln session(s)", nullptr, report["sessions"].toInt()),
                    QObject::tr("%Ln trace(s)", nullptr, report["traces"].toInt()));
}

void showPreview(const QJsonObject &report, void (*show)(const QString &))
{
    const QJsonArray preview = report["preview"].toArray();
    for (const auto &entry : preview) {
        const QJsonObject message = entry.toObject();
        const QDate day = localTime(message["timestamp"].toDouble()).date();
        show(day.toString(Qt::ISODate) + "  " + message["role"].toString() + ": " +
             oneLine(message["text"].toString()));
    }
    if (const qint64 more = report["messages"].toInteger() + report["facts"].toInteger() +
                            report["entries"].toInteger() + report["pages"].toInteger() - preview.size();
        more > 0)
        show(QObject::tr("… and %Ln more", nullptr, static_cast<int>(more)));
    say(QObject::tr("To be forgotten: %1.").arg(amountOf(report)));
}

void showCopies(const Home &home, const QJsonObject &report)
{
    for (const QString &place : report["remaining"].toVariant().toStringList()) {
        if (place.startsWith(home.backupsPath() + '/'))
            say(QObject::tr("A copy may remain in the backup %1 until a running host has scrubbed it. A damaged one "
                            "must be deleted.")
                    .arg(place));
        else if (place.startsWith('/'))
            say(QObject::tr("A copy may remain in %1, which is not ours to change.").arg(place));
        else
            say(QObject::tr("Its vectors may remain on the disk of %1 until that server compacts its data. If it is "
                            "away, a running host deletes them later.")
                    .arg(place));
    }
    for (const auto &name : report["shared_names"].toArray())
        say(QObject::tr(
                "What has only the name %1 stays, since it may be somebody else's. You can forget it as a text.")
                .arg(oneLine(name.toString())));
    for (const auto &upload : report["uploads"].toArray())
        say(QObject::tr("It may have been uploaded for training as %1, and learned by that model.")
                .arg(upload.toString()));
}

// Walls hold here too, but the owner should not believe that a text is gone when it is not.
void mentionOtherScopes(HostLink &link, QJsonObject params, qint64 inThisScope)
{
    if (!params.contains(u"text") || params["everywhere"].toBool() || params["scope"].toObject().contains(u"user"))
        return;
    params["everywhere"] = params["dry_run"] = true;
    const qint64 others = link.call("forget", params).valueOr({}).value(u"removed").toInteger() - inThisScope;
    if (others > 0) {
        say(QObject::tr("It is also in %Ln item(s) of other profiles or senders: add --everywhere for those.", nullptr,
                        static_cast<int>(others)));
    }
}

} // namespace

ExitCode forget(const Invocation &invocation)
{
    auto params = targetOf(invocation);
    if (!params)
        return wrongUsage(QObject::tr(
            "Give one of: a text, --turn with a message's id, --session, --fact, --entry, --page, --person."));
    params->insert("scope", invocation.scope());
    params->insert("everywhere", invocation.options.isSet("everywhere"));

    HostLink link(invocation.home);
    const bool dryRun = invocation.options.isSet("dry-run");
    params->insert("dry_run", true);
    const auto preview = link.call("forget", *params);
    if (!preview)
        return fail(preview.error());
    if (dryRun && invocation.wantsJson())
        printJson(*preview);
    else if (dryRun || !invocation.options.isSet("yes"))
        showPreview(*preview, dryRun ? print : say);
    mentionOtherScopes(link, *params, preview->value(u"removed").toInteger());
    if (dryRun) {
        showCopies(invocation.home, *preview);
        return Success;
    }
    link.release();
    if (!invocation.confirm(QObject::tr("This cannot be undone. Forget?"), false))
        return Failure;

    params->insert("dry_run", false);
    const auto report = link.call("forget", *params);
    if (!report)
        return fail(report.error());
    if (invocation.wantsJson())
        printJson(*report);
    say(QObject::tr("Forgot %1.").arg(amountOf(*report)));
    showCopies(invocation.home, *report);
    return Success;
}

} // namespace mos::cli
