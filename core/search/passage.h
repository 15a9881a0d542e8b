#pragma once

#include "search/source.h"

#include <QString>

#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace mos {

struct Token;

// The numbers of these two are stored.
enum class Speaker : quint8 { Nobody, User, Assistant, Tool };
enum class Visibility { Recallable, SearchOnly };

// A part of the index with term statistics of its own: one scope's passages of one reach.
using Partition = qint64;

inline Partition partitionOf(qint64 scopeId, Visibility visibility)
{
    return (scopeId * 2) + static_cast<int>(visibility);
}

// Lasting statements stand a second time on a partition of their own, so that they are ranked among themselves.
inline Partition statementPartitionOf(Partition recallable)
{
    return -recallable;
}

inline qint64 scopeIdOf(Partition partition)
{
    return std::abs(partition) / 2;
}
inline Visibility visibilityOf(Partition partition)
{
    return static_cast<Visibility>(partition % 2);
}

std::vector<Partition> partitionsOf(const std::vector<qint64> &scopeIds, Visibility visibility);
std::vector<Partition> statementPartitionsOf(const std::vector<qint64> &scopeIds);

// Tells apart the conversations of different layers.
inline qint64 conversationKey(Source source, qint64 conversationId)
{
    return (conversationId * 16) + static_cast<int>(source);
}

inline Source sourceOfConversation(qint64 key)
{
    return static_cast<Source>(key % 16);
}

inline std::optional<qint64> conversationIdIn(Source source, qint64 key)
{
    return key % 16 == static_cast<int>(source) ? std::optional(key / 16) : std::nullopt;
}

struct Passage
{
    qint64 id = 0;
    Source source = noSource;
    qint64 recordId = 0;
    int ordinal = 0;
    qint64 conversationId = 0;
    Partition partition = 0;
    Speaker speaker = Speaker::Nobody;
    QString author{};
    double time = 0;
    qint64 hash = 0;
    QString text{};
};

// A record, or a part of it, as an agent is shown it.
struct RecordText
{
    Source source = noSource;
    qint64 recordId = 0;
    QString text;
};

// The passages of a conversation whose ids lie in (after, through].
struct ConversationSpan
{
    qint64 conversation = 0;
    qint64 after = 0;
    qint64 through = std::numeric_limits<qint64>::max();

    [[nodiscard]] bool holds(qint64 itsConversation, qint64 passageId) const
    {
        return itsConversation == conversation && passageId > after && passageId <= through;
    }
    [[nodiscard]] bool holds(const Passage &passage) const
    {
        return holds(conversationKey(passage.source, passage.conversationId), passage.id);
    }
};

// A passage as the lexical indexes hold it.
struct PassageTerms
{
    PassageTerms(const QString &text, const QString &author, Speaker speaker);
    PassageTerms(const QString &text, const std::vector<Token> &tokens, const QString &author, Speaker speaker);
    explicit PassageTerms(const Passage &passage) : PassageTerms(passage.text, passage.author, passage.speaker) {}

    std::vector<std::pair<std::string, int>> counts; // sorted by term
    int length = 0;
    quint32 authorKey = 0;
};

// A record's text, split and analyzed. This is most of the work of publishing it, and needs no transaction.
struct AnalyzedText
{
    struct Piece
    {
        QString text;
        PassageTerms terms;
    };

    AnalyzedText(const QString &text, QString by, Speaker as);

    QString author;
    Speaker speaker;
    std::vector<Piece> pieces;
    std::vector<Piece> statements; // the lasting ones, each a part of a piece
};

// The term that marks every passage by the person with this folded first name, and its short form.
std::string authorTerm(const std::string &firstName);
quint32 authorKeyOf(const std::string &firstName);

} // namespace mos
