#include "cli/terminal.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <cstdio>
#include <iostream>

namespace mos::cli {

void print(const QString &line)
{
    std::cout << printable(line).toStdString() << '\n' << std::flush;
}

void printJson(const QJsonObject &object)
{
    QString json = QString::fromUtf8(QJsonDocument(object).toJson().trimmed());
    for (char16_t control = 0x7f; control < 0xa0; ++control) // which Qt leaves unescaped
        json.replace(QChar(control), QString::asprintf("\\u%04x", control));
    print(json);
}

void say(const QString &line)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(printable(line)));
}

ExitCode fail(const Error &error)
{
    say("memoryctl: " + error.message);
    return Failure;
}

std::optional<bool> ask(const QString &question, bool byDefault)
{
    const QString yes = QObject::tr("yes");
    const QString no = QObject::tr("no");
    const QString letters = byDefault ? yes.left(1).toUpper() + '/' + no[0] : yes[0] + ('/' + no.left(1).toUpper());
    for (;;) {
        std::fprintf(stderr, "%s [%s] ", qUtf8Printable(printable(question)), qUtf8Printable(letters));
        std::string line;
        if (!std::getline(std::cin, line)) {
            say({});
            return std::nullopt;
        }
        const QString answer = QString::fromStdString(line).trimmed().toLower();
        if (answer.isEmpty())
            return byDefault;
        // Scripts answer in English, whatever the language.
        if (yes.startsWith(answer) || answer == u"y" || answer == u"yes")
            return true;
        if (no.startsWith(answer) || answer == u"n" || answer == u"no")
            return false;
    }
}

QString printable(QString text)
{
    static const QRegularExpression control(R"((?![\n\t])\p{Cc})");
    return text.remove(control);
}

QString oneLine(const QString &text)
{
    return printable(text.simplified());
}

} // namespace mos::cli
