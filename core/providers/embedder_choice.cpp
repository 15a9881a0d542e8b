#include "providers/embedder_choice.h"

#include "base/files.h"
#include "base/servers.h"
#include "providers/builtin_embedder.h"
#include "providers/endpoint_embedder.h"
#include "providers/model_download.h"
#include "providers/shared_keys.h"

#include <QUrl>

namespace mos {
namespace {

Result<std::unique_ptr<Embedder>> openBuiltin(const QString &model)
{
    if (const auto runtime = OnnxModel::checkRuntime(); !runtime)
        return runtime.error();
    const bool isPath = model.startsWith('/') || model.startsWith("~/");
    const auto listed = findCatalogModel(model);
    if (!isPath && !listed)
        return listed.error();
    auto embedder = BuiltinEmbedder::load(isPath ? canonicalPath(model) : (*listed)->folder());
    if (embedder)
        return {std::move(*embedder)};
    if (!isPath)
        removeDamagedFiles(**listed);
    return embedder.error();
}

} // namespace

EmbedderChoice EmbedderChoice::from(const Settings &settings)
{
    EmbedderChoice choice;
    choice.provider = settings.text(setting::embeddingProvider);
    if (choice.isNone())
        return choice;
    choice.model = settings.text(setting::embeddingModel);
    if (choice.provider == u"builtin")
        return choice;
    choice.url = settings.text(setting::embeddingUrl);
    choice.key = settings.text(setting::embeddingKey);
    if (choice.key.isEmpty())
        choice.key = sharedKeyFor(choice.url);
    return choice;
}

const CatalogModel *EmbedderChoice::missingModel() const
{
    const bool canRun = provider == u"builtin" && OnnxModel::checkRuntime();
    const CatalogModel *listed = canRun ? findCatalogModel(model).valueOr(nullptr) : nullptr;
    return listed && !isDownloaded(*listed) ? listed : nullptr;
}

Result<std::unique_ptr<Embedder>> EmbedderChoice::open() const
{
    using Dialect = EndpointEmbedder::Dialect;
    if (isNone())
        return invalidInput(QObject::tr("embedding.provider is none."));
    if (provider == u"builtin")
        return openBuiltin(model);
    if (provider == u"ollama" && model.isEmpty())
        return invalidInput(QObject::tr("Set embedding.model to the name of an embedding model that Ollama has."));
    if (provider == u"ollama")
        return {
            std::make_unique<EndpointEmbedder>(Dialect::Ollama, url.isEmpty() ? defaultOllamaUrl : url, model, key)};
    // No default: between setting the provider and the URL, the memory must not go to somebody else's server.
    if (url.isEmpty())
        return invalidInput(QObject::tr("Set embedding.url, for example to https://api.openai.com/v1."));
    return {std::make_unique<EndpointEmbedder>(Dialect::OpenAi, url, model, key)};
}

} // namespace mos
