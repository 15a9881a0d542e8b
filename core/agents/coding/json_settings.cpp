#include "agents/coding/json_settings.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

namespace mos {
namespace {

using Node = JsonSettings::Node;

constexpr size_t maxDepth = 200;

bool isBlank(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

// The next byte that is no space or comment, nor one of `passed`.
qsizetype nextToken(const QByteArray &text, qsizetype at, QByteArrayView passed = {})
{
    while (at < text.size()) {
        const QByteArrayView rest = QByteArrayView(text).sliced(at);
        if (isBlank(rest.front()) || passed.contains(rest.front())) {
            ++at;
        } else if (rest.startsWith("//") || rest.startsWith("/*")) {
            const QByteArrayView closing = rest.startsWith("//") ? "\n" : QByteArrayView("*/");
            const qsizetype end = rest.indexOf(closing, 2);
            at += end < 0 ? rest.size() : end + closing.size();
        } else {
            break;
        }
    }
    return at;
}

qsizetype startOfBlanksBefore(const QByteArray &text, qsizetype at)
{
    while (at > 0 && isBlank(text[at - 1]))
        --at;
    return at;
}

// NOLINTBEGIN(readability-identifier-naming): the names are RapidJSON's

// Notes where each value lies. It is told of a token once the stream has passed it.
struct NodeFinder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, NodeFinder>
{
    NodeFinder(const QByteArray &all, rapidjson::MemoryStream &from) : text(all), stream(from) {}

    Node &begin()
    {
        const qsizetype start = nextToken(text, passed, ",");
        passed = static_cast<qsizetype>(stream.Tell());
        std::vector<Node> &siblings = open.back().children;
        return std::exchange(followsKey, false) ? siblings.back() : siblings.emplace_back(Node{.begin = start});
    }
    bool scalar(const QJsonValue &value)
    {
        Node &node = begin();
        node.scalar = value;
        node.end = passed;
        return true;
    }
    bool enter(char bracket)
    {
        begin();
        open.push_back({.bracket = bracket, .inside = passed});
        return open.size() < maxDepth;
    }
    bool leave()
    {
        Node inner = std::move(open.back());
        open.pop_back();
        Node &node = open.back().children.back();
        passed = static_cast<qsizetype>(stream.Tell());
        node = {node.key, node.begin, passed, {}, inner.bracket, inner.inside, std::move(inner.children)};
        return true;
    }

    bool Null() { return scalar({}); }
    bool Bool(bool value) { return scalar(value); }
    bool RawNumber(const char *digits, rapidjson::SizeType length, bool /*copy*/)
    {
        return scalar(QByteArray(digits, length).toDouble());
    }
    bool String(const char *value, rapidjson::SizeType length, bool /*copy*/)
    {
        return scalar(QString::fromUtf8(value, length));
    }
    bool Key(const char *name, rapidjson::SizeType length, bool /*copy*/)
    {
        begin().key = QString::fromUtf8(name, length);
        followsKey = true;
        return true;
    }
    bool StartObject() { return enter('{'); }
    bool StartArray() { return enter('['); }
    bool EndObject(rapidjson::SizeType /*count*/) { return leave(); }
    bool EndArray(rapidjson::SizeType /*count*/) { return leave(); }

    const QByteArray &text;
    rapidjson::MemoryStream &stream;
    std::vector<Node> open{1};
    qsizetype passed = 0;
    bool followsKey = false;
};

// NOLINTEND(readability-identifier-naming)

QJsonValue valueOf(const Node &node) // NOLINT(misc-no-recursion): at most maxDepth deep
{
    QJsonObject object;
    QJsonArray list;
    for (const Node &child : node.children) {
        if (node.bracket == '{')
            object[child.key] = valueOf(child);
        else
            list << valueOf(child);
    }
    if (node.bracket == 0)
        return node.scalar;
    return node.bracket == '{' ? QJsonValue(object) : QJsonValue(list);
}

// One member or item. With an empty `lineStart` it is on one line.
QByteArray written(const QString &key, const QJsonValue &value, const QByteArray &lineStart, const QByteArray &step)
{
    const QJsonDocument holder =
        key.isEmpty() ? QJsonDocument(QJsonArray{value}) : QJsonDocument(QJsonObject{{key, value}});
    if (lineStart.isEmpty())
        return holder.toJson(QJsonDocument::Compact).mid(1).chopped(1);
    constexpr qsizetype qtStep = 4;
    QByteArrayList lines = holder.toJson().trimmed().split('\n');
    lines = lines.mid(1, lines.size() - 2);
    QByteArray text;
    for (const QByteArray &line : std::as_const(lines)) {
        const QByteArray content = line.trimmed();
        text += lineStart + step.repeated(((line.size() - content.size()) / qtStep) - 1) + content;
    }
    return text;
}

} // namespace

Result<JsonSettings> JsonSettings::parse(QByteArray text)
{
    if (text.contains('\0'))
        return invalidInput(QObject::tr("it is UTF-16 or UTF-32 text; save it as UTF-8"));
    const qsizetype mark = text.startsWith("\xef\xbb\xbf") ? 3 : 0;
    if (nextToken(text, mark) == text.size())
        text += text.size() == mark || text.endsWith('\n') ? "{}\n" : "\n{}\n";
    // RapidJSON refuses a comment that ends the text.
    const QByteArray ended = text + '\n';
    rapidjson::MemoryStream stream(ended.constData(), static_cast<size_t>(ended.size()));
    for (qsizetype at = 0; at < mark; ++at)
        stream.Take();
    NodeFinder finder(ended, stream);
    finder.passed = mark;
    constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseNumbersAsStringsFlag;
    if (const rapidjson::ParseResult parsed = rapidjson::Reader().Parse<flags>(stream, finder); !parsed) {
        return invalidInput(QObject::tr("it is not valid JSON at line %1 (%2)")
                                .arg(text.left(static_cast<qsizetype>(parsed.Offset())).count('\n') + 1)
                                .arg(QString(rapidjson::GetParseError_En(parsed.Code())).chopped(1)));
    }
    JsonSettings settings;
    settings.m_text = std::move(text);
    settings.m_root = std::move(finder.open.front().children.front());
    if (settings.m_root.bracket != '{')
        return invalidInput(QObject::tr("it is not a JSON object"));
    return settings;
}

const Node *JsonSettings::find(const Path &path) const
{
    const Node *node = &m_root;
    for (const QString &step : path) {
        const Node *next = nullptr;
        for (size_t index = 0; index < node->children.size(); ++index) { // of a key given twice, the last counts
            if (step == (node->bracket == '[' ? QString::number(index) : node->children[index].key))
                next = &node->children[index];
        }
        if (next == nullptr)
            return nullptr;
        node = next;
    }
    return node;
}

QJsonValue JsonSettings::at(const Path &path) const
{
    const Node *node = find(path);
    return node ? valueOf(*node) : QJsonValue::Undefined;
}

QByteArray JsonSettings::indentAt(qsizetype offset) const
{
    const qsizetype start = m_text.lastIndexOf('\n', offset) + 1;
    qsizetype end = start;
    while (m_text[end] == ' ' || m_text[end] == '\t')
        ++end;
    return m_text.mid(start, end - start);
}

void JsonSettings::add(const Path &parent, const QString &key, const QJsonValue &value)
{
    const Node &node = *find(parent);
    const auto hasLines = [this](const Node &each) {
        return m_text.mid(each.inside, each.end - each.inside).contains('\n');
    };
    const bool isEmpty = node.children.empty();
    const bool isOnLines = isEmpty ? m_root.children.empty() || hasLines(m_root) : hasLines(node);
    const QByteArray lineEnd = m_text.contains("\r\n") ? "\r\n" : "\n";
    const QByteArray ownStep = m_root.children.empty() ? QByteArray() : indentAt(m_root.children.front().begin);
    const QByteArray step = ownStep.isEmpty() ? "  " : ownStep;
    const QByteArray indent = isEmpty ? indentAt(node.inside - 1) + step : indentAt(node.children.back().begin);
    QByteArray text = written(key, value, isOnLines ? lineEnd + indent : QByteArray(), step);
    if (isOnLines && !hasLines(node))
        text += lineEnd + indentAt(node.inside - 1);
    // After any comment, which stays with what it was written for.
    m_text.insert(startOfBlanksBefore(m_text, node.end - 1), text);
    if (!isEmpty)
        m_text.insert(node.children.back().end, ',');
    reparse();
}

void JsonSettings::remove(const Path &path)
{
    const Node *node = find(path);
    if (node == nullptr)
        return;
    const Node &parent = *find(path.first(path.size() - 1));
    const qsizetype blanks = startOfBlanksBefore(m_text, node->begin);
    const bool isAlone = parent.children.size() == 1 && blanks == parent.inside &&
                         startOfBlanksBefore(m_text, parent.end - 1) == node->end;
    const qsizetype end = isAlone ? parent.end - 1 : node->end;
    const qsizetype after = node != &parent.children.back() ? nextToken(m_text, node->end) : -1;
    const qsizetype before = after < 0 && parent.children.size() > 1 ? nextToken(m_text, std::prev(node)->end) : -1;
    if (after >= 0)
        m_text.remove(after, 1);
    // A line's end stays if something follows on this line, since a comment may need it.
    const bool endsLine = isAlone || m_text[end] == '\n' || m_text[end] == '\r';
    const qsizetype begin = endsLine || !m_text.mid(blanks, node->begin - blanks).contains('\n') ? blanks : node->begin;
    m_text.remove(begin, end - begin);
    if (before >= 0)
        m_text.remove(before, 1);
    reparse();
}

void JsonSettings::reparse()
{
    m_root = std::move(parse(m_text)->m_root);
}

} // namespace mos
