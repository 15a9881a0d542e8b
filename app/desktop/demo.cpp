#include "desktop/demo.h"

#include "api/json_rpc.h"
#include "api/services/health_service.h"
#include "base/files.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QThread>

namespace mos {
namespace {

// After the first failure it does nothing more, and outcome() has the error.
class Player
{
public:
    Player(Services &services, std::atomic<double> &now) : m_services(services), m_now(now)
    {
        // A made-up Hermes home, for the workspace files. The real one is never touched.
        const QString hermesHome = services.home().path() + "/hermes";
        m_named["$hermes"] = hermesHome;
        m_outcome = makeFolder(hermesHome);
        if (m_outcome)
            m_outcome = writeFileAtomically(hermesHome + "/config.yaml", "model:\n  default: demo\n");
    }

    void play(const QJsonObject &scene)
    {
        m_now = systemTime() - scene["days_ago"].toDouble() * secondsPerDay;
        m_caller = {{"session_id", localTime(m_now).toString("yyyyMMdd_HHmmss")},
                    {"platform", scene["platform"].toString("cli")},
                    {"client", scene["client"].toString("hermes")},
                    {"scope", scene["scope"].toObject()}};
        writePages(scene["pages"].toObject());
        for (const auto &step : scene["steps"].toArray())
            take(step.toObject());
        call("on_session_end", {});
        settle();
    }

    [[nodiscard]] Result<> outcome() const { return m_outcome; }

private:
    void take(const QJsonObject &step)
    {
        m_now = m_now + 45;
        if (step.contains(u"user")) {
            call("pre_llm_call", {{"user_message", step["user"]}});
            call("post_llm_call", {{"user_message", step["user"]}, {"assistant_response", step["assistant"]}});
        } else if (step.contains(u"tool")) {
            const QJsonObject reply = call("tools.call", {{"name", step["tool"]}, {"arguments", filled(step["with"])}});
            if (step.contains(u"as"))
                m_named['$' + step["as"].toString()] = reply.contains(u"ref") ? reply["ref"] : reply["fact_id"];
        } else {
            call(step["method"].toString(), filled(step["with"]));
            settle();
        }
    }

    // "$name" stands for what the step with that `as` has made.
    [[nodiscard]] QJsonObject filled(const QJsonValue &arguments) const
    {
        QJsonObject object = arguments.toObject();
        for (QJsonValueRef value : object)
            value = m_named.value(value.toString(), value);
        return object;
    }

    void writePages(const QJsonObject &pages)
    {
        for (const QString &name : pages.keys()) {
            const QString path = m_services.home().wikiPath() + '/' + name;
            if (m_outcome)
                m_outcome = makeFolder(QFileInfo(path).path());
            if (m_outcome)
                m_outcome =
                    writeFileAtomically(path, pages[name].toVariant().toStringList().join('\n').toUtf8() + '\n');
        }
        if (!pages.isEmpty())
            take({{"method", "jobs.run"}, {"with", QJsonObject{{"name", "rescan"}}}});
    }

    QJsonObject call(const QString &method, QJsonObject params)
    {
        if (!m_outcome)
            return {};
        for (const QString &key : m_caller.keys())
            params[key] = m_caller[key];
        const QJsonObject request{{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", params}};
        const QJsonDocument reply =
            QJsonDocument::fromJson(answerRequest(m_services, {}, QJsonDocument(request).toJson()));
        const QString error = reply["error"]["message"].toString(reply["result"]["error"].toString());
        if (!error.isEmpty())
            m_outcome = Error{ErrorCode::Storage, method + ": " + error};
        return reply["result"].toObject();
    }

    void settle()
    {
        // Polls, since no one event says that jobs, scans and vectors are all done.
        for (const QDeadlineTimer deadline(30'000); !deadline.hasExpired(); QThread::msleep(2)) {
            if (m_services.status().valueOr({}).jobs.pending == 0)
                return;
        }
    }

    Services &m_services;
    std::atomic<double> &m_now;
    QJsonObject m_caller;
    QHash<QString, QJsonValue> m_named;
    Result<> m_outcome;
};

} // namespace

Result<> fillDemo(const Home &home)
{
    const QJsonArray scenes = QJsonDocument::fromJson(readFile(":/demo.json").valueOr({})).array();
    std::atomic<double> now = systemTime() - scenes.first()[u"days_ago"].toDouble() * secondsPerDay;
    if (auto made = home.create(); !made)
        return made;
    const auto services = Services::open({.home = home, .clock = [&now] { return now.load(); }, .lasting = false});
    if (!services)
        return services.error();
    Player player(**services, now);
    for (const auto &scene : scenes)
        player.play(scene.toObject());
    return player.outcome();
}

} // namespace mos
