#include "agents/coding/toml_settings.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <toml++/toml.h>

#include <sstream>

namespace mos::toml_settings {
namespace {

// JSON's strings and lists are TOML's too.
QByteArray literalOf(const QJsonValue &value)
{
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

// Its column counts code points.
qsizetype offsetOf(const QByteArray &text, toml::source_position place)
{
    qsizetype at = text.startsWith("\xef\xbb\xbf") ? 3 : 0;
    for (; place.line > 1; --place.line)
        at = text.indexOf('\n', at) + 1;
    for (; at < text.size() && (place.column > 1 || (text[at] & 0xc0) == 0x80); ++at)
        place.column -= (text[at] & 0xc0) == 0x80 ? 0 : 1;
    return at;
}

// The edit must have changed that table alone.
Result<QByteArray> checked(const QByteArray &before, const QByteArray &after, const QString &parent,
                           const QString &name, const QJsonValue &table)
{
    auto expected = parse(before);
    if (!expected)
        return expected.error();
    QJsonObject tables = expected->take(parent).toObject();
    tables.insert(name, table);
    QJsonObject found = parse(after).valueOr({{parent, QJsonObject{{name, false}}}});
    if (found.take(parent).toObject() != tables || found != *expected)
        return invalidInput(
            QObject::tr("its %1 is not written as tables, one for each; change it by hand").arg(parent));
    return after;
}

} // namespace

Result<QJsonObject> parse(const QByteArray &text)
{
    if (text.contains('\0'))
        return invalidInput(QObject::tr("it is UTF-16 or UTF-32 text; save it as UTF-8"));
    try {
        const toml::table table = toml::parse(std::string_view(text.constData(), static_cast<size_t>(text.size())));
        std::ostringstream json;
        json << toml::json_formatter(table);
        return QJsonDocument::fromJson(QByteArray::fromStdString(json.str())).object();
    } catch (const toml::parse_error &error) {
        return invalidInput(QObject::tr("it is not valid TOML at line %1 (%2)")
                                .arg(error.source().begin.line)
                                .arg(QString::fromUtf8(error.what())));
    }
}

Result<QByteArray> withTable(const QByteArray &text, const QString &parent, const QString &name,
                             const QJsonObject &table)
{
    QByteArrayList lines = {QString("[%1.%2]").arg(parent, name).toUtf8()};
    for (const QString &key : table.keys())
        lines << key.toUtf8() + " = " + literalOf(table[key]);
    const QByteArray lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    return checked(text, text + (text.isEmpty() ? QByteArray() : lineEnd) + lines.join(lineEnd) + lineEnd, parent, name,
                   table);
}

Result<QByteArray> withValues(const QByteArray &text, const QString &parent, const QString &name,
                              const QJsonObject &values)
{
    QJsonObject table = parse(text).valueOr({}).value(parent)[name].toObject();
    QByteArray changed = text;
    for (const QString &key : values.keys()) {
        if (table.contains(key) && parse(changed)) {
            const toml::table all = toml::parse(changed.toStdString());
            const toml::source_region place =
                all[parent.toStdString()][name.toStdString()][key.toStdString()].node()->source();
            const qsizetype begin = offsetOf(changed, place.begin);
            changed.replace(begin, offsetOf(changed, place.end) - begin, literalOf(values[key]));
        }
        table[key] = values[key];
    }
    return checked(text, changed, parent, name, table);
}

Result<QByteArray> withoutTable(const QByteArray &text, const QString &parent, const QString &name)
{
    // With the line end before it, and up to its last value: a comment after that belongs to the next table.
    const QRegularExpression table(
        QString(R"((?:\A|(?<=\n)\r?\n|(?<=\n))\h*\[\h*%1\h*\.\h*["']?%2["']?\h*[.\]].*(?:\n|\z))"
                R"((?:(?:\h*(?:#.*)?\r?\n)*+\h*[^\s\[#].*(?:\n|\z))*+)")
            .arg(parent, name));
    return checked(
        text,
        QString::fromUtf8(text).remove(table).toUtf8().prepend(text.startsWith("\xef\xbb\xbf") ? "\xef\xbb\xbf" : ""),
        parent, name, QJsonValue::Undefined);
}

} // namespace mos::toml_settings
