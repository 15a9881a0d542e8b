#pragma once

#include "net/http.h"
#include "providers/chat_choice.h"

namespace mos {

struct ChatRequest
{
    QString instructions;
    QString text;
    QJsonObject schema{};     // of the answer, for servers that can hold a model to one
    int maxTokens = 0;        // of the answer
    int maxTokensOnRetry = 0; // if a model has spent them all on reasoning
};

struct ChatReply
{
    QString text;
    qint64 tokens = 0; // in and out
    bool isCutOff = false;
};

// On the high side, for when a server does not say.
qint64 estimateTokens(qint64 utf8Bytes);
qint64 estimateTokens(const ChatRequest &request);

// One provider's chat API. An error is Refused if no request can work until the user acts (a key, credit, the model's
// name), InvalidInput if it is this text that is refused, and otherwise passing.
class ChatModel
{
public:
    explicit ChatModel(ChatChoice choice);

    [[nodiscard]] const ChatChoice &choice() const { return m_choice; }
    // An answer that ends before it begins is asked for again with more room, as are those that follow.
    Result<ChatReply> ask(ChatRequest request, const CancellationToken &cancellation);

private:
    enum class Format { Schema, Json, Plain };

    Result<ChatReply> askOnce(const ChatRequest &request, const CancellationToken &cancellation);
    [[nodiscard]] QString path() const;
    [[nodiscard]] QJsonObject bodyFor(const ChatRequest &request) const;
    [[nodiscard]] Result<ChatReply> replyIn(const QJsonObject &object, const ChatRequest &request) const;
    bool askMorePlainly(const QByteArray &complaint);

    ChatChoice m_choice;
    JsonApi m_api;
    Format m_format = Format::Schema;
    bool m_needsRoom = false;
    QJsonObject m_hints; // fields that a server may not know, and that are dropped if it says so
    bool m_newLimitName; // OpenAI has renamed max_tokens, and not every compatible server has followed
};

} // namespace mos
