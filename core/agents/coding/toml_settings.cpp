#include "agents/coding/toml_settings.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <toml++/toml.h>

#include <sstream>

namespace mos::toml_settings {
namespace {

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
    for (const QString &key : table.keys()) { // JSON's strings and lists are TOML's too
        const QByteArray value = QJsonDocument(QJsonArray{table[key]}).toJson(QJsonDocument::Compact);
        lines << key.toUtf8() + " = " + value.mid(1).chopped(1);
    }
    const QByteArray lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    return checked(text, text + (text.isEmpty() ? QByteArray() : lineEnd) + lines.join(lineEnd) + lineEnd, parent, name,
                   table);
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
