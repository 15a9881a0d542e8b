#include "automation/learning/model_reply.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace mos {
namespace {

constexpr qsizetype maxReplyLength = 200'000;

struct List
{
    QList<QJsonObject> items;
    bool isEmptyAndWhole = false;
};

// Where the string, object or list that starts at `from` ends; -1 if the text ends first.
qsizetype endOfValue(const QString &text, qsizetype from)
{
    int depth = 0;
    bool inString = false;
    for (qsizetype at = from; at < text.size(); ++at) {
        const QChar c = text[at];
        if (inString && c == '\\')
            ++at;
        else if (c == '"')
            inString = !inString;
        else if (!inString)
            depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
        if (!inString && depth == 0)
            return at + 1;
    }
    return -1;
}

QJsonObject itemIn(QString json)
{
    static const QRegularExpression trailingComma(R"(,\s*(?=[}\]]))");
    QJsonDocument document = QJsonDocument::fromJson('[' + json.toUtf8() + ']');
    if (document.isNull())
        document = QJsonDocument::fromJson('[' + json.remove(trailingComma).replace('\n', ' ').toUtf8() + ']');
    return document[0].isString() ? QJsonObject{{"text", document[0]}} : document[0].toObject();
}

// `at` is just inside the bracket.
List listAt(const QString &text, qsizetype at)
{
    List list;
    for (bool hasAny = false;; hasAny = true) {
        while (at < text.size() && (text[at].isSpace() || text[at] == ','))
            ++at;
        if (at == text.size() || text[at] == ']') {
            list.isEmptyAndWhole = at < text.size() && !hasAny;
            return list;
        }
        const qsizetype end = endOfValue(text, at);
        if (end < 0)
            return list;
        if (const QJsonObject item = itemIn(text.sliced(at, end - at)); !item.isEmpty())
            list.items << item;
        at = end;
    }
}

// The last one that has items: a model may show the empty form before it fills it in, or think aloud with no tags.
List listAfter(const QString &text, const QString &opening)
{
    List best;
    for (const QRegularExpressionMatch &match : QRegularExpression(opening).globalMatch(text)) {
        if (List list = listAt(text, match.capturedEnd());
            !list.items.isEmpty() || (best.items.isEmpty() && list.isEmptyAndWhole))
            best = std::move(list);
    }
    return best;
}

QString withoutReasoning(const QString &reply)
{
    static const QRegularExpression reasoning(
        R"(\A.*</(?:think|thinking|reasoning)>|\A\s*<(?:think|thinking|reasoning)>.*)",
        QRegularExpression::DotMatchesEverythingOption);
    return reply.left(maxReplyLength).remove(reasoning);
}

Error unusable(const QString &text)
{
    return invalidInput(text.trimmed().isEmpty()
                            ? QObject::tr("The chat model's answer was empty.")
                            : QObject::tr("The chat model's answer held no JSON that could be used."));
}

} // namespace

Result<QList<QJsonObject>> parseModelList(const QString &reply, const QString &name)
{
    const QString text = withoutReasoning(reply);
    const List list = listAfter(text, '"' + name + R"("\s*:\s*\[)");
    return list.items.isEmpty() && !list.isEmptyAndWhole ? unusable(text) : Result(list.items);
}

Result<ModelItems> parseModelReply(const QString &reply)
{
    const QString text = withoutReasoning(reply);
    List facts = listAfter(text, R"("facts"\s*:\s*\[)");
    const List notes = listAfter(text, R"("notes"\s*:\s*\[)");
    if (facts.items.isEmpty() && !facts.isEmptyAndWhole)
        facts = listAfter(text, R"(\A\s*(?:```\w*\s*)?\[)");
    if (facts.items.isEmpty() && notes.items.isEmpty() && !facts.isEmptyAndWhole)
        return unusable(text);
    return ModelItems{facts.items, notes.items};
}

} // namespace mos
