#include "search/source.h"

#include <QObject>

namespace mos {
namespace {

constinit std::array<const char *, static_cast<size_t>(noSource)> declaredNames{};

} // namespace

Source declareSource(int number, const char *name, const RecallPolicy &policy)
{
    const auto place = static_cast<size_t>(number);
    if (place >= declaredNames.size() || declaredNames.at(place) || sourceNamed(name))
        qFatal("The layer %s needs a name of its own, and a free number below %d", name, static_cast<int>(noSource));
    declaredNames.at(place) = name;
    declaredPolicies.at(place) = policy;
    return static_cast<Source>(number);
}

std::vector<Source> declaredSources()
{
    std::vector<Source> sources;
    for (size_t number = 0; number < declaredNames.size(); ++number) {
        if (declaredNames.at(number))
            sources.push_back(static_cast<Source>(number));
    }
    return sources;
}

QString sourceName(Source source)
{
    return source < noSource ? declaredNames.at(static_cast<size_t>(source)) : nullptr;
}

QStringList sourceNames()
{
    QStringList names;
    std::ranges::transform(declaredSources(), std::back_inserter(names), sourceName);
    return names;
}

std::optional<Source> sourceNamed(const QString &name)
{
    const std::vector<Source> sources = declaredSources();
    const auto found = std::ranges::find(sources, name, sourceName);
    return found == sources.end() ? std::nullopt : std::optional(*found);
}

QString unknownSourceMessage()
{
    QStringList names = sourceNames();
    const QString last = names.takeLast();
    return QObject::tr("source must be %1 or %2.").arg(names.join(", "), last);
}

} // namespace mos
