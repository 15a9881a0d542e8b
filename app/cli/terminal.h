#pragma once

#include "base/result.h"

#include <QJsonObject>

// Data goes to standard output; messages, questions and progress go to standard error. All of it is made printable.
namespace mos::cli {

enum ExitCode { Success = 0, Failure = 1, WrongUsage = 2 };

void print(const QString &line);
void printJson(const QJsonObject &object);
void say(const QString &line);
ExitCode fail(const Error &error);

// Nothing if there is nobody to answer.
std::optional<bool> ask(const QString &question, bool byDefault);

// Stored text with nothing in it that a terminal would obey; and the same on one line.
QString printable(QString text);
QString oneLine(const QString &text);

} // namespace mos::cli
