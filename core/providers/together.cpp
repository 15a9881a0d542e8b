#include "providers/together.h"

#include "base/servers.h"
#include "providers/shared_keys.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QThread>
#include <QUrl>
#include <QUuid>

namespace mos {
namespace {

constexpr int maxAnswerLength = 2000; // tokens
constexpr int firstPauseMs = 100;
constexpr int maxPauseMs = 2000;

QString segment(const QString &id)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(id, {}, "."));
}

QByteArray formPart(const QByteArray &boundary, const QByteArray &disposition, const QByteArray &content)
{
    return "--" + boundary + "\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + content + "\r\n";
}

} // namespace

TogetherAddress TogetherAddress::from(const Settings &settings)
{
    const QString url = withoutTrailingSlashes(settings.text(setting::trainingUrl));
    TogetherAddress address = url.isEmpty()
                                  ? TogetherAddress{defaultTrainingUrl, "https://api-inference.together.ai/v1"}
                                  : TogetherAddress{url, url};
    address.key = settings.text(setting::trainingKey);
    if (address.key.isEmpty())
        address.key = sharedKeyFor(address.url);
    return address;
}

Together::Together(const TogetherAddress &address, CancellationToken cancellation)
    : m_api(address.url, "Authorization: Bearer", address.key),
      m_chat(address.chatUrl, "Authorization: Bearer", address.key), m_cancellation(std::move(cancellation))
{}

Result<QString> Together::upload(const QByteArray &jsonLines, const std::function<void(const QString &)> &sent)
{
    const QByteArray boundary = QUuid::createUuid().toByteArray(QUuid::Id128);
    const QByteArray form =
        formPart(boundary, R"(name="purpose")", "fine-tune") +
        formPart(boundary, R"(name="file_name")", "fabric.jsonl") + formPart(boundary, R"(name="file_type")", "jsonl") +
        formPart(boundary, "name=\"file\"; filename=\"fabric.jsonl\"\r\nContent-Type: application/octet-stream",
                 jsonLines) +
        "--" + boundary + "--\r\n";
    const auto reply =
        m_api.send("POST", "/files/upload", "multipart/form-data; boundary=" + boundary, form, m_cancellation);
    const QString known =
        reply && reply->status == 409 ? QJsonDocument::fromJson(reply->body)["file_id"].toString() : QString();
    const auto file =
        known.isEmpty() ? m_api.read(reply) : QJsonObject{{"id", known}, {"processing_status", "PENDING"}};
    const QString id = file ? file->value(u"id").toString() : QString();
    if (id.isEmpty())
        return file ? Error{ErrorCode::Unavailable,
                            QObject::tr("%1 took the upload, but gave it no id.").arg(m_api.baseUrl())}
                    : file.error();
    sent(id);
    const auto checked = waitUntilChecked(*file);
    return checked ? Result(id) : checked.error();
}

Result<> Together::waitUntilChecked(QJsonObject file)
{
    const QString path = "/files/" + segment(file.value(u"id").toString());
    for (int pauseMs = firstPauseMs;; pauseMs = std::min(pauseMs * 2, maxPauseMs)) {
        const QString status = file.value(u"processing_status").toString();
        if (status == u"INVALID_FORMAT" || status == u"FAILED")
            return invalidInput(QObject::tr("%1 refused the training file (%2). %3")
                                    .arg(m_api.baseUrl(), status,
                                         m_api.withoutSecrets(file.value(u"validation_report")["error"].toString()))
                                    .trimmed());
        if (status.isEmpty() || status == u"COMPLETED")
            return {};
        QThread::msleep(static_cast<unsigned long>(pauseMs)); // the server can only be polled
        const auto now = m_api.read(m_api.send("GET", path, {}, m_cancellation));
        if (!now)
            return now.error();
        file = *now;
    }
}

Result<FineTune> Together::startFineTune(const QJsonObject &request)
{
    return readFineTune(m_api.send("POST", "/fine-tunes", request, m_cancellation));
}

Result<FineTune> Together::fineTune(const QString &id)
{
    return readFineTune(m_api.send("GET", "/fine-tunes/" + segment(id), {}, m_cancellation));
}

Result<FineTune> Together::readFineTune(const Result<HttpReply> &reply)
{
    const auto job = m_api.read(reply);
    if (!job)
        return job.error();
    const auto text = [&](const char *name) { return job->value(name).toString(); };
    FineTune tune{text("id"), text("status"), text("model"), text("model_output_name"), text("model_object_id"), {}};
    for (const auto &each : job->value(u"events").toArray()) {
        if (const QJsonObject event = each.toObject(); event["type"] == "job_error" || event["level"] == "error")
            tune.failure = m_api.withoutSecrets(event["message"].toString());
    }
    if (tune.id.isEmpty())
        return Error{ErrorCode::Unavailable,
                     QObject::tr("%1 did not answer with a fine-tuning job.").arg(m_api.baseUrl())};
    return tune;
}

Result<QString> Together::answer(const QString &model, const QString &prompt)
{
    const QJsonObject request{{"model", model},
                              {"messages", QJsonArray{QJsonObject{{"role", "user"}, {"content", prompt}}}},
                              {"max_tokens", maxAnswerLength},
                              {"temperature", 0}};
    const auto reply = m_chat.read(m_chat.send("POST", "/chat/completions", request, m_cancellation));
    if (!reply)
        return reply.error();
    const QJsonValue message = reply->value(u"choices")[0]["message"];
    if (!message.isObject())
        return Error{ErrorCode::Unavailable,
                     QObject::tr("%1 did not answer as a chat API does.").arg(m_chat.baseUrl())};
    return message["content"].toString();
}

} // namespace mos
