#include "agents/exports/exported_chat.h"

#include "base/clock.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace mos {
namespace {

// Both keep every version of a conversation, as a tree.
struct ChatNode
{
    QString parent;
    std::optional<RawMessage> message;
    double time = 0;
};
using ChatTree = QHash<QString, ChatNode>;

QString newestIn(const ChatTree &tree)
{
    QSet<QString> parents;
    for (const ChatNode &node : tree)
        parents << node.parent;
    std::pair<double, QString> newest{-1, {}};
    for (const auto &[id, node] : tree.asKeyValueRange())
        newest = parents.contains(id) ? newest : std::max(newest, {node.time, id});
    return newest.second;
}

std::vector<RawMessage> messagesUpTo(ChatTree tree, QString leaf, double started)
{
    std::vector<RawMessage> messages;
    while (tree.contains(leaf)) {
        ChatNode node = tree.take(leaf);
        if (node.message)
            messages.push_back(std::move(*node.message));
        leaf = node.parent;
    }
    std::ranges::reverse(messages);
    for (RawMessage &message : messages)
        started = message.time = message.time == 0 ? started : message.time;
    for (ChatNode &node : tree) {
        if (node.message && node.message->time != 0) {
            node.message->undone = true;
            messages.push_back(std::move(*node.message));
        }
    }
    return messages;
}

// ChatGPT marks citations, names and links with characters for private use.
QString withoutChatGptMarks(const QString &text)
{
    static const QRegularExpression mark(
        R"(\x{E200}([^\x{E200}\x{E201}]*+)\x{E201}|[\x{E200}-\x{E206}]|【[\d:]{1,9}†[^】\n]{0,80}】)");
    QString plain;
    qsizetype from = 0;
    for (const QRegularExpressionMatch &match : mark.globalMatch(text)) {
        plain += QStringView(text).sliced(from, match.capturedStart() - from);
        from = match.capturedEnd();
        const QStringList parts = match.captured(1).split(QChar(0xE202));
        if (parts.front() == u"entity")
            plain += QJsonDocument::fromJson(parts.value(1).toUtf8())[1].toString(parts.value(1));
        else if (parts.front() == u"url" || parts.front() == u"link_title")
            plain += parts.value(1);
    }
    return plain + QStringView(text).sliced(from).toString();
}

std::optional<RawMessage> chatGptMessage(const QJsonObject &message, double time)
{
    const QString role = message["author"]["role"].toString();
    const QString kind = message["content"]["content_type"].toString("text");
    if ((role != u"user" && role != u"assistant") || (kind != u"text" && kind != u"multimodal_text") ||
        message["recipient"].toString("all") != u"all" ||
        message["metadata"]["is_visually_hidden_from_conversation"].toBool())
        return std::nullopt;
    QStringList texts;
    for (const QJsonValue part : message["content"]["parts"].toArray())
        texts << (part["content_type"] == "audio_transcription" ? part["text"] : part).toString();
    texts.removeAll(QString());
    const QString text = texts.join('\n');
    return RawMessage{roleNamed(role), role == u"user" ? text : withoutChatGptMarks(text), {}, time};
}

std::vector<RawMessage> chatGptMessages(const QJsonObject &conversation, double started)
{
    ChatTree tree;
    const QJsonObject mapping = conversation["mapping"].toObject();
    for (auto node = mapping.begin(); node != mapping.end(); ++node) {
        const QJsonObject message = node.value()[u"message"].toObject();
        const double time = timeOf(message["create_time"]).value_or(0);
        tree.insert(node.key(), {node.value()[u"parent"].toString(), chatGptMessage(message, time), time});
    }
    const QString current = conversation["current_node"].toString();
    const QString leaf = tree.contains(current) ? current : newestIn(tree);
    return messagesUpTo(std::move(tree), leaf, started);
}

// Its `text` has the model's thinking too, so that counts only in an export that has no blocks.
QString claudeText(const QJsonObject &message)
{
    const QJsonArray blocks = message["content"].toArray();
    QStringList texts;
    for (const QJsonValue block : blocks)
        texts << (block["type"] == "text" ? block["text"].toString() : QString());
    texts.removeAll(QString());
    return blocks.isEmpty() ? message["text"].toString() : texts.join("\n\n");
}

std::vector<RawMessage> claudeMessages(const QJsonObject &conversation, double started)
{
    const QJsonArray list = conversation["chat_messages"].toArray();
    ChatTree tree;
    QString last;
    bool isTree = false; // some exports give every message the root for its parent, or none
    for (const QJsonValue message : list) {
        isTree = isTree || tree.contains(message["parent_message_uuid"].toString());
        tree.insert(message["uuid"].toString("?"), {});
    }
    tree.clear();
    for (const QJsonValue message : list) {
        const QString id = isTree ? message["uuid"].toString() : QString::number(tree.size());
        const double time = timeOf(message["created_at"]).value_or(0);
        const QString parent = isTree ? message["parent_message_uuid"].toString(last) : last;
        const Role role = message["sender"] == "human" ? Role::User : Role::Assistant;
        tree.insert(id, {parent, RawMessage{role, claudeText(message.toObject()), {}, time}, time});
        last = id;
    }
    const QString leaf = isTree ? newestIn(tree) : last;
    return messagesUpTo(std::move(tree), leaf, started);
}

} // namespace

Result<ExportedChat> ExportedChat::fromJson(const QJsonObject &conversation)
{
    const bool isChatGpt = conversation["mapping"].isObject();
    if (!isChatGpt && !conversation["chat_messages"].isArray())
        return invalidInput(QObject::tr("it is not a conversation of ChatGPT or Claude"));
    const QString client = isChatGpt ? "chatgpt" : "claude";
    const QString id = isChatGpt ? conversation["conversation_id"].toString(conversation["id"].toString())
                                 : conversation["uuid"].toString();
    const double started = timeOf(conversation[isChatGpt ? "create_time" : "created_at"]).value_or(0);
    ExportedChat chat{{.scope = {},
                       .name = id,
                       .platform = client,
                       .title = conversation[isChatGpt ? "title" : "name"].toString(),
                       .client = client},
                      isChatGpt ? chatGptMessages(conversation, started) : claudeMessages(conversation, started)};
    if (conversation["is_do_not_remember"].toBool())
        chat.messages.clear();
    if (id.isEmpty())
        return invalidInput(QObject::tr("it has no id"));
    if (std::ranges::count(chat.messages, 0, &RawMessage::time) > 0)
        return invalidInput(QObject::tr("it has no date"));
    return chat;
}

} // namespace mos
