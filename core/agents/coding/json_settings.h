#pragma once

#include "base/result.h"

#include <QJsonValue>
#include <QStringList>

#include <vector>

namespace mos {

// The text of a JSON settings file, which may have comments. An edit changes no byte but those of what it adds or
// removes; writing the file anew would reorder its keys and lose its comments.
class JsonSettings
{
public:
    // Keys, and for a list the item's number.
    using Path = QStringList;

    // An empty text is an empty object. Fails with the end of a sentence.
    static Result<JsonSettings> parse(QByteArray text);

    [[nodiscard]] const QByteArray &text() const { return m_text; }
    // Undefined if there is none.
    [[nodiscard]] QJsonValue at(const Path &path) const;

    // At the end of the object at `parent`, or with no key of the list.
    void add(const Path &parent, const QString &key, const QJsonValue &value);
    void remove(const Path &path);

    struct Node
    {
        QString key{};
        qsizetype begin = 0; // with its key
        qsizetype end = 0;
        QJsonValue scalar{};
        char bracket = 0;
        qsizetype inside = 0; // just after that
        std::vector<Node> children{};
    };

private:
    [[nodiscard]] const Node *find(const Path &path) const;
    [[nodiscard]] QByteArray indentAt(qsizetype offset) const;
    void reparse();

    QByteArray m_text;
    Node m_root;
};

} // namespace mos
