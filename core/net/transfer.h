#pragma once

#include "net/http.h"

#include <QNetworkReply>

#include <condition_variable>

namespace mos {

// Takes its proxy from the environment: http_proxy, https_proxy or all_proxy, except for no_proxy and this machine.
QNetworkAccessManager *newNetworkManager();

// One HTTP request. It runs on the event loop, and hands what arrives to the thread that waits for it.
class Transfer
{
public:
    Transfer(const OnLoop<QNetworkAccessManager> &manager, const HttpRequest &request);

    Result<HttpReply> wait(const CancellationToken &cancellation);

private:
    struct Progress
    {
        HttpReply reply; // with the part of the body that has not been handed over
        bool isSent = false;
        bool isFinished = false;
        QString failure;
    };

    QNetworkReply *start(QNetworkAccessManager &manager, const QNetworkRequest &request);
    void update(QNetworkReply &reply);

    const HttpRequest &m_request;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    Progress m_progress;
    OnLoop<QNetworkReply> m_reply; // deleting it ends the transfer
};

} // namespace mos
