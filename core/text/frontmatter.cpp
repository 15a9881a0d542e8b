#include "text/frontmatter.h"

#include "base/text_file.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace mos {
namespace {

constexpr qsizetype maxBlockLength = 100'000;

QRegularExpression byLine(const QString &source)
{
    return QRegularExpression("(*ANYCRLF)" + source, QRegularExpression::MultilineOption);
}

// Python's json.dumps writes an emoji as two escapes, which YAML does not allow.
QString withSurrogatesJoined(const QString &yaml)
{
    static const QRegularExpression escape(R"(\\\\|\\u([dD][89abAB][[:xdigit:]]{2})\\u([dD][c-fC-F][[:xdigit:]]{2}))");
    QString joined;
    qsizetype from = 0;
    for (const QRegularExpressionMatch &pair : escape.globalMatch(yaml)) {
        if (pair.capturedLength(1) == 0)
            continue;
        joined += yaml.sliced(from, pair.capturedStart() - from) + QChar(pair.captured(1).toUShort(nullptr, 16)) +
                  QChar(pair.captured(2).toUShort(nullptr, 16));
        from = pair.capturedEnd();
    }
    return joined + yaml.sliced(from);
}

// `left` bounds the work, since an alias can contain itself.
QString flattened(const YAML::Node &node, int &left)
{
    if (node.IsScalar())
        return QString::fromStdString(node.Scalar()).left(1000);
    QStringList parts;
    for (auto child = node.begin(); child != node.end() && left-- > 0; ++child)
        parts << (node.IsMap()
                      ? QString::fromStdString(child->first.Scalar()).left(100) + ": " + flattened(child->second, left)
                      : flattened(*child, left));
    return parts.join("; ");
}

Result<QJsonObject> parse(const QString &yaml)
{
    try {
        // Without the end marker, yaml-cpp lets a quote that is never closed swallow the rest.
        const YAML::Node root = YAML::Load(withLf(withSurrogatesJoined(yaml)).toStdString() + "\n...\n");
        if (!root.IsMap())
            return root.IsNull() ? Result(QJsonObject())
                                 : invalidInput(QObject::tr("Its frontmatter is not a list of fields."));
        QJsonObject fields;
        int left = 500;
        for (const auto &field : root) {
            const QString key = QString::fromStdString(field.first.Scalar());
            QJsonArray items;
            for (size_t next = 0; field.second.IsSequence() && next < field.second.size(); ++next) {
                items.append(flattened(field.second[next], left));
            }
            if (field.second.IsSequence())
                fields[key] = items;
            else if (field.second.IsScalar())
                fields[key] = QString::fromStdString(field.second.Scalar());
            else if (field.second.IsMap())
                fields[key] = flattened(field.second, left);
        }
        return fields;
    } catch (const YAML::Exception &failure) {
        return invalidInput(QObject::tr("Its frontmatter is not valid YAML (line %1: %2).")
                                .arg(failure.mark.line + 2)
                                .arg(QString::fromStdString(failure.msg).left(60)));
    }
}

QJsonObject parseEachLine(const QString &yaml)
{
    static const QRegularExpression field = byLine(R"(^(\w[\w-]*):[ \t]+(.+)$)");
    QJsonObject fields;
    for (const QRegularExpressionMatch &line : field.globalMatch(yaml)) {
        const QJsonValue value = parse(line.captured()).valueOr({}).value(line.captured(1));
        if (!fields.contains(line.captured(1)))
            fields[line.captured(1)] = value.isUndefined() ? line.captured(2).trimmed() : value;
    }
    return fields;
}

// The last three dashes matter to readers that split a file wherever they stand.
QString inQuotes(const QString &text)
{
    QString escaped;
    for (const QChar c : text) {
        if (c == '"' || c == '\\')
            escaped += '\\';
        const bool isOdd = c.category() == QChar::Other_Control || c == QChar::LineSeparator ||
                           c == QChar::ParagraphSeparator || c == QChar::ByteOrderMark || c.unicode() >= 0xfffe;
        escaped += isOdd ? QString::asprintf("\\u%04x", c.unicode()) : c;
    }
    return '"' + escaped.replace("\\u000a", "\\n").replace("---", "-\\u002d\\u002d") + '"';
}

} // namespace

Frontmatter::Frontmatter(const QString &text)
{
    static const QRegularExpression opening = byLine(R"(\A\s*+---[ \t]*(?:\r\n?|\n))");
    static const QRegularExpression closing = byLine(R"(^(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|\z))");
    const QString head = text.left(maxBlockLength);
    const QRegularExpressionMatch first = opening.match(head);
    if (!first.hasMatch())
        return;
    const QRegularExpressionMatch last = closing.match(head, first.capturedEnd());
    if (!last.hasMatch()) {
        problem = QObject::tr("Its frontmatter has no closing ---.");
        fields = parseEachLine(head);
        return;
    }
    begin = first.capturedEnd();
    end = last.capturedStart();
    bodyBegin = last.capturedEnd();
    const QString yaml = text.sliced(begin, end - begin);
    const auto parsed = parse(yaml);
    fields = parsed ? *parsed : parseEachLine(yaml);
    problem = parsed ? QString() : parsed.error().message;
}

QString frontmatterLine(const QString &key, const QJsonValue &value)
{
    QStringList items;
    for (const auto &item : value.toArray())
        items << inQuotes(item.toString());
    return key + ": " + (value.isArray() ? '[' + items.join(", ") + ']' : inQuotes(value.toString()));
}

Result<QString> withField(const QString &text, const QString &key, const QJsonValue &value)
{
    const Frontmatter before(text);
    if (!before.problem.isEmpty() || before.bodyBegin == 0)
        return invalidInput(before.problem.isEmpty() ? QObject::tr("It has no frontmatter.") : before.problem);
    const bool removes = value == QString("");
    if (before.fields.value(key) == value)
        return text;

    // Its line, and those that carry on its value.
    const QRegularExpression lines =
        byLine("^[\"']?" + QRegularExpression::escape(key) +
               R"(["']?[ \t]*:.*(?:\r\n?|\n)(?:(?:[ \t]*(?:\r\n?|\n))*(?:[ \t]+[^\s#]|- ).*(?:\r\n?|\n))*)");
    QString yaml = text.sliced(before.begin, before.end - before.begin);
    const qsizetype found = yaml.indexOf(lines);
    yaml.remove(lines);
    if (!removes)
        yaml.insert(found < 0 ? yaml.size() : found, frontmatterLine(key, value) + lineEndOf(text));
    QString changed = text.first(before.begin) + yaml + text.sliced(before.end);

    QJsonObject expected = before.fields;
    expected.insert(key, removes ? QJsonValue::Undefined : value);
    if (const Frontmatter after(changed); !after.problem.isEmpty() || after.fields != expected)
        return invalidInput(QObject::tr("%1 cannot be changed without touching its other fields.").arg(key));
    return changed;
}

} // namespace mos
