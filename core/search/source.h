#pragma once

#include "text/excerpts.h"
#include <array>

namespace mos {

// The number of the layer that a record is of, from 0 to 14. It is stored.
enum class Source : quint8 {};
inline constexpr Source noSource{15};

// All that search and recall know of a layer.
struct RecallPolicy
{
    // What else its records' ids stand for. Only these can be followed to a turn, or given trust.
    enum class Ids { Own, Messages, Facts };

    Prose prose = Prose::Document; // how a passage is cut into excerpts
    bool isAtomic = false;         // a record is one statement: it is never cut, and has room of its own among the hits
    bool isReference = false;      // the owner keeps it current; it is ranked apart, and must pass the gate by itself
    bool isFile = false;           // two with the same words are still two, and one may have been edited since a trace
    Ids ids = Ids::Own;

    [[nodiscard]] bool isConversation() const { return prose == Prose::Message; }
};

// Call it before any thread starts, as the initialiser of a variable in the layer's header does. A number or a name
// that another layer has ends the program.
Source declareSource(int number, const char *name, const RecallPolicy &policy);

// By number.
std::vector<Source> declaredSources();
// Empty for one that this program has no layer for.
QString sourceName(Source source);
QStringList sourceNames();
std::optional<Source> sourceNamed(const QString &name);
// "source must be …"
QString unknownSourceMessage();

inline constinit std::array<RecallPolicy, 16> declaredPolicies{};

inline const RecallPolicy &policyOf(Source source)
{
    return declaredPolicies[static_cast<size_t>(source) % declaredPolicies.size()];
}

// 0 unless the record is one.
inline qint64 messageIdOf(Source source, qint64 recordId)
{
    return policyOf(source).ids == RecallPolicy::Ids::Messages ? recordId : 0;
}

inline qint64 factIdOf(Source source, qint64 recordId)
{
    return policyOf(source).ids == RecallPolicy::Ids::Facts ? recordId : 0;
}

} // namespace mos
