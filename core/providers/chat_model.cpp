#include "providers/chat_model.h"

#include "text/capture_filter.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUrl>

namespace mos {
namespace {

constexpr qint64 chatTimeoutMs = 600'000; // a model on a CPU
// Ollama silently cuts a prompt to its default context, and loads the model again whenever this changes.
constexpr int ollamaContext = 12288;
constexpr int ollamaPort = 11434; // its /v1 ignores max_completion_tokens

// Some send the status inside a 200.
HttpReply withInnerStatus(HttpReply reply)
{
    const QJsonObject object = QJsonDocument::fromJson(reply.body).object();
    const QJsonValue inChoice = object["choices"][0]["error"];
    const QJsonValue error = inChoice.isObject() ? inChoice : object["error"];
    if (reply.isSuccess() && (error.isObject() || error.isString())) {
        reply.status = std::max(error["code"].toInt(502), 400);
        reply.body = QJsonDocument(QJsonObject{{"error", error}}).toJson();
    }
    return reply;
}

ErrorCode codeOf(const HttpReply &reply)
{
    // OpenAI says this with a 429, and Anthropic with a 400.
    static const QRegularExpression noCredit("insufficient_quota|credit.balance|spend_limit|usage.limit",
                                             QRegularExpression::CaseInsensitiveOption);
    const int status = reply.status;
    if (status == 402 && reply.retryAfterSeconds > 0) // too much is in flight for the credit that is left
        return ErrorCode::Unavailable;
    if (status == 403 && reply.body.contains("flagged"))
        return ErrorCode::InvalidInput;
    if (status / 100 == 3 || (status >= 401 && status <= 405) ||
        (status < 500 && QString::fromUtf8(reply.body.left(4000)).contains(noCredit)))
        return ErrorCode::Refused;
    return status == 400 || status == 413 || status == 422 ? ErrorCode::InvalidInput : ErrorCode::Unavailable;
}

// An error is logged and kept, where forgetting would not find what it quotes.
bool quotes(const QString &complaint, const QString &text)
{
    constexpr qsizetype run = 20;
    const QString sent = text.simplified();
    for (qsizetype at = 0; at + run <= complaint.size(); ++at) {
        if (sent.contains(QStringView(complaint).sliced(at, run)))
            return true;
    }
    return false;
}

QString textOfParts(const QJsonValue &content)
{
    QString text = content.toString();
    for (const auto &part : content.toArray()) {
        if (const QJsonObject block = part.toObject(); block["type"] == "text")
            text += block["text"].toString();
    }
    return text;
}

// Reasoning costs tokens and finds no more facts. Anthropic's is off unless asked for.
QJsonObject hintsFor(const ChatChoice &choice)
{
    if (choice.provider == u"openrouter")
        return {{"reasoning", QJsonObject{{"effort", "low"}}}};
    if (choice.provider == u"ollama")
        return {{"think", false}};
    if (choice.provider == u"llamacpp")
        return {{"chat_template_kwargs", QJsonObject{{"enable_thinking", false}}}};
    return choice.provider == u"openai" ? QJsonObject{{"reasoning_effort", "low"}, {"store", false}} : QJsonObject();
}

qint64 sumOf(const QJsonValue &object, const QStringList &fields)
{
    qint64 sum = 0;
    for (const QString &field : fields)
        sum += std::max<qint64>(object[field].toInteger(), 0);
    return sum;
}

} // namespace

qint64 estimateTokens(qint64 utf8Bytes)
{
    return (utf8Bytes * 2 / 7) + 1;
}

qint64 estimateTokens(const ChatRequest &request)
{
    return estimateTokens((request.instructions + request.text).toUtf8().size());
}

ChatModel::ChatModel(ChatChoice choice)
    : m_choice(std::move(choice)),
      m_api(m_choice.url, m_choice.provider == u"anthropic" ? "x-api-key:" : "Authorization: Bearer", m_choice.key,
            m_choice.provider == u"anthropic" ? QStringList{"anthropic-version: 2023-06-01"} : QStringList()),
      m_hints(hintsFor(m_choice)),
      m_newLimitName(m_choice.provider == u"openai" && QUrl(m_choice.url).port() != ollamaPort)
{}

Result<ChatReply> ChatModel::ask(ChatRequest request, const CancellationToken &cancellation)
{
    const int roomy = std::max(request.maxTokens, request.maxTokensOnRetry);
    request.maxTokens = m_needsRoom ? roomy : request.maxTokens;
    auto first = askOnce(request, cancellation);
    if (!first || !first->isCutOff || !spokenByAssistant(first->text).isEmpty() || request.maxTokens == roomy)
        return first;
    m_needsRoom = true;
    request.maxTokens = roomy;
    auto second = askOnce(request, cancellation);
    if (second)
        second->tokens += first->tokens;
    return second;
}

Result<ChatReply> ChatModel::askOnce(const ChatRequest &request, const CancellationToken &cancellation)
{
    if (const auto complete = m_choice.check(); !complete)
        return complete.error();
    for (;;) {
        const auto sent = m_api.send("POST", path(), bodyFor(request), cancellation.atMost(chatTimeoutMs));
        if (!sent)
            return sent.error();
        const HttpReply reply = withInnerStatus(*sent);
        const auto object = m_api.read(reply);
        if (object)
            return replyIn(*object, request);
        Error error = object.error();
        error.code = codeOf(reply);
        if (quotes(error.message, request.text))
            error.message =
                QObject::tr("%1 answered HTTP %2, and quoted the conversation.").arg(m_choice.url).arg(reply.status);
        if (reply.status == 404 && m_choice.provider == u"openai" && !m_choice.url.endsWith(u"/v1"))
            error.message += ' ' + QObject::tr("The URL usually ends in /v1.");
        if (error.code != ErrorCode::InvalidInput || !askMorePlainly(reply.body))
            return error;
    }
}

bool ChatModel::askMorePlainly(const QByteArray &complaint)
{
    if (m_newLimitName && complaint.contains("max_completion_tokens")) {
        m_newLimitName = false;
        return true;
    }
    for (const QString &hint : m_hints.keys()) {
        if (QString::fromUtf8(complaint.left(4000)).contains(QRegularExpression("\\b" + hint + "\\b"))) {
            m_hints.remove(hint);
            return true;
        }
    }
    static const QRegularExpression aboutFormat(
        "response_format|json_schema|json_object|output_config|structured.output|\\bformat\\b",
        QRegularExpression::CaseInsensitiveOption);
    if (m_format == Format::Plain || !QString::fromUtf8(complaint.left(4000)).contains(aboutFormat))
        return false;
    m_format = m_format == Format::Schema && m_choice.provider != u"anthropic" ? Format::Json : Format::Plain;
    return true;
}

QString ChatModel::path() const
{
    static const QHash<QString, QString> paths = {
        {"anthropic", "/v1/messages"}, {"ollama", "/api/chat"}, {"llamacpp", "/v1/chat/completions"}};
    return paths.value(m_choice.provider, "/chat/completions");
}

// Hosted reasoning models refuse any temperature.
QJsonObject ChatModel::bodyFor(const ChatRequest &request) const
{
    const Format format = request.schema.isEmpty() ? Format::Plain : m_format;
    const QJsonObject question{{"role", "user"}, {"content", request.text}};
    QJsonObject body = m_hints;
    body["messages"] = QJsonArray{QJsonObject{{"role", "system"}, {"content", request.instructions}}, question};
    if (!m_choice.model.isEmpty())
        body["model"] = m_choice.model;

    if (m_choice.provider == u"anthropic") {
        body["system"] = request.instructions;
        body["messages"] = QJsonArray{question};
        body["max_tokens"] = request.maxTokens;
        if (format == Format::Schema)
            body["output_config"] =
                QJsonObject{{"format", QJsonObject{{"type", "json_schema"}, {"schema", request.schema}}}};
    } else if (m_choice.provider == u"ollama") {
        body["stream"] = false;
        body["options"] =
            QJsonObject{{"temperature", 0.2}, {"num_ctx", ollamaContext}, {"num_predict", request.maxTokens}};
        if (format != Format::Plain)
            body["format"] = format == Format::Schema ? QJsonValue(request.schema) : "json";
    } else {
        body[m_newLimitName ? "max_completion_tokens" : "max_tokens"] = request.maxTokens;
        if (m_choice.isSelfHosted())
            body["temperature"] = 0.2;
        if (format == Format::Json)
            body["response_format"] = QJsonObject{{"type", "json_object"}};
        if (format == Format::Schema)
            body["response_format"] = QJsonObject{
                {"type", "json_schema"},
                {"json_schema", QJsonObject{{"name", "answer"}, {"strict", true}, {"schema", request.schema}}}};
    }
    return body;
}

Result<ChatReply> ChatModel::replyIn(const QJsonObject &object, const ChatRequest &request) const
{
    QJsonValue message = object["choices"][0]["message"];
    qint64 tokens = sumOf(object["usage"], {"prompt_tokens", "completion_tokens"});
    if (m_choice.provider == u"anthropic") {
        message = object.contains(u"content") ? object : QJsonValue();
        tokens = sumOf(object["usage"],
                       {"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"});
    } else if (m_choice.provider == u"ollama") {
        message = object["message"];
        tokens = sumOf(object, {"prompt_eval_count", "eval_count"});
    }
    if (!message.isObject() && tokens == 0) {
        return Error{ErrorCode::Unavailable,
                     QObject::tr("%1 did not answer as %2's chat API does. Is that the right provider?")
                         .arg(m_choice.url, m_choice.provider)};
    }
    const QString text = textOfParts(message[u"content"]);
    const bool isCutOff = object["choices"][0]["finish_reason"] == "length" || object["done_reason"] == "length" ||
                          object["stop_reason"] == "max_tokens";
    const qint64 written = isCutOff ? request.maxTokens : estimateTokens(text.toUtf8().size());
    return ChatReply{text, tokens > 0 ? tokens : estimateTokens(request) + written, isCutOff};
}

} // namespace mos
