#pragma once

#include "base/settings.h"
#include "net/http.h"

namespace mos {

// Together AI, or a server with its API.
struct TogetherAddress
{
    static TogetherAddress from(const Settings &settings);

    QString url;
    QString chatUrl; // Together answers chats at a host of its own
    QString key{};
};

struct FineTune
{
    [[nodiscard]] bool isComplete() const { return status == u"completed"; }

    QString id;
    QString status;
    QString baseModel;
    QString outputModel;
    QString objectId; // by which the model is deployed
    QString failure;
};

class Together
{
public:
    Together(const TogetherAddress &address, CancellationToken cancellation);

    // Returns the file's id once the server has checked it. `sent` is told that id as soon as there is one.
    Result<QString> upload(const QByteArray &jsonLines, const std::function<void(const QString &)> &sent);
    // Each call is a job that is paid for.
    Result<FineTune> startFineTune(const QJsonObject &request);
    Result<FineTune> fineTune(const QString &id);
    Result<QString> answer(const QString &model, const QString &prompt);

private:
    Result<> waitUntilChecked(QJsonObject file);
    Result<FineTune> readFineTune(const Result<HttpReply> &reply);

    JsonApi m_api;
    JsonApi m_chat;
    CancellationToken m_cancellation;
};

} // namespace mos
