#include "providers/onnx_model.h"

#ifdef MEMORY_OS_HAS_ONNX_RUNTIME

#include "base/files.h"
#include "compute/kernels.h"
#include "providers/bert_graph.h"

#include <QDir>

#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include <iostream>
#include <numeric>

namespace mos {
namespace {

Ort::Env &environment()
{
    // Never destroyed: the library's own statics may go first.
    static Ort::Env *const shared = [] {
        // Debian 13's build registers each operator twice, and says so in over a thousand lines. Our own messages go
        // through stdio.
        std::cerr.setstate(std::ios::failbit);

        const auto apiBase = reinterpret_cast<decltype(&OrtGetApiBase)>(kernels::moduleSymbol("OrtGetApiBase"));
        Ort::InitApi(apiBase()->GetApi(ORT_API_VERSION));
        auto *made = new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "memory-os");
        made->DisableTelemetryEvents();
        return made;
    }();
    return *shared;
}

// No thread pool and no shared arena, so that a hook's run never waits for one in the background.
Ort::SessionOptions sessionOptions()
{
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1).DisableCpuMemArena().DisableMemPattern();
    return options;
}

class Session : public OnnxModel
{
public:
    explicit Session(Ort::Session session, std::unique_ptr<Safetensors> weights = {}, Safetensors::Tensor words = {})
        : m_session(std::move(session)), m_weights(std::move(weights)), m_words(std::move(words))
    {
        const Ort::AllocatorWithDefaultOptions allocator;
        for (size_t input = 0; input < m_session.GetInputCount(); ++input)
            m_inputs.emplace_back(m_session.GetInputNameAllocated(input, allocator).get());
        m_output = m_session.GetOutputNameAllocated(0, allocator).get();
    }

    Result<std::vector<Vector>> run(const TokenIds &ids) override
    try {
        std::vector<const char *> names;
        std::vector<Ort::Value> values;
        for (const std::string &name : m_inputs) {
            auto value = name == "inputs_embeds" && m_weights ? wordVectors(ids) : integerInput(name, ids);
            if (!value)
                return value.error();
            names.push_back(name.c_str());
            values.push_back(std::move(*value));
        }
        const char *output = m_output.c_str();
        return rowsOf(
            m_session.Run(Ort::RunOptions(nullptr), names.data(), values.data(), values.size(), &output, 1).front());
    } catch (const Ort::Exception &failure) {
        return invalidInput(QObject::tr("The embedding model failed: %1").arg(failure.what()));
    }

private:
    template <typename T>
    static Ort::Value newTensor(const std::vector<int64_t> &shape)
    {
        return Ort::Value::CreateTensor<T>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size());
    }

    static Result<Ort::Value> integerInput(const std::string &name, const TokenIds &ids)
    {
        Ort::Value tensor = newTensor<int64_t>({1, std::ssize(ids)});
        const std::span values(tensor.GetTensorMutableData<int64_t>(), ids.size());
        if (name == "input_ids")
            std::ranges::copy(ids, values.begin());
        else if (name == "position_ids")
            std::iota(values.begin(), values.end(), 0);
        else if (name == "attention_mask" || name == "token_type_ids")
            std::ranges::fill(values, name == "attention_mask" ? 1 : 0);
        else
            return invalidInput(QObject::tr("The model is no text encoder: it wants %1.").arg(name.c_str()));
        return tensor;
    }

    [[nodiscard]] Result<Ort::Value> wordVectors(const TokenIds &ids) const
    {
        const qint64 width = m_words.shape.back();
        Ort::Value tensor = newTensor<float>({1, std::ssize(ids), width});
        auto *row = tensor.GetTensorMutableData<float>();
        for (const int64_t id : ids) {
            if (id >= m_words.shape.front())
                return invalidInput(QObject::tr("The tokenizer belongs to another model."));
            if (const auto read = m_weights->read(m_words, id * width, {row, row + width}); !read)
                return read.error();
            row += width;
        }
        return tensor;
    }

    // A model that pools for itself gives one row.
    static Result<std::vector<Vector>> rowsOf(const Ort::Value &output)
    {
        const auto info = output.GetTensorTypeAndShapeInfo();
        if (info.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT || info.GetDimensionsCount() < 2 ||
            info.GetElementCount() == 0)
            return invalidInput(QObject::tr("The model's first output is not a table of 32 bit floats."));
        const int64_t width = info.GetShape().back();
        const auto *first = output.GetTensorData<float>();
        std::vector<Vector> rows;
        for (const float *row = first; row < first + info.GetElementCount(); row += width)
            rows.emplace_back(row, row + width);
        return rows;
    }

    Ort::Session m_session;
    std::unique_ptr<Safetensors> m_weights;
    Safetensors::Tensor m_words;
    std::vector<std::string> m_inputs;
    std::string m_output;
};

Result<std::unique_ptr<OnnxModel>> loadFromWeights(const QString &folder)
{
    const auto config = readJsonObject(folder + "/config.json");
    auto weights = config ? Safetensors::open(folder + "/model.safetensors") : config.error();
    const auto graph = weights ? buildBertGraph(*config, **weights) : weights.error();
    const auto words = graph ? (*weights)->find(bertWordTable) : graph.error();
    if (!words)
        return words.error();
    Ort::Session session(environment(), graph->constData(), static_cast<size_t>(graph->size()), sessionOptions());
    return {std::make_unique<Session>(std::move(session), std::move(*weights), *words)};
}

} // namespace

Result<> OnnxModel::checkRuntime()
{
    return {};
}

Result<std::unique_ptr<OnnxModel>> OnnxModel::load(const QString &folder)
try {
    environment(); // before any other call, since it loads the library
    const QDir files(folder);
    for (const char *name : {"model_quantized.onnx", "onnx/model_quantized.onnx", "model.onnx", "onnx/model.onnx"}) {
        if (files.exists(name)) {
            const QByteArray path = QFile::encodeName(files.filePath(name));
            return {std::make_unique<Session>(Ort::Session(environment(), path.constData(), sessionOptions()))};
        }
    }
    if (files.exists("model.safetensors"))
        return loadFromWeights(folder);
    return notFound(QObject::tr("%1 has no model.onnx, onnx/model.onnx or model.safetensors.").arg(folder));
} catch (const Ort::Exception &failure) {
    return invalidInput(QObject::tr("The model in %1 cannot be loaded: %2").arg(folder, failure.what()));
}

} // namespace mos

#else

namespace mos {

Result<> OnnxModel::checkRuntime()
{
    return notFound(QObject::tr("This build has no ONNX Runtime, so it cannot run the built-in model."));
}

Result<std::unique_ptr<OnnxModel>> OnnxModel::load(const QString & /*folder*/)
{
    return checkRuntime().error();
}

} // namespace mos

#endif
