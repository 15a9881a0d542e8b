#include "providers/bert_graph.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace mos {
namespace {

// The few protocol buffer fields that a graph needs. Their numbers are those of onnx.proto.
namespace proto {

enum ElementType { Float = 1, Int64 = 7 };

QByteArray varint(quint64 value)
{
    QByteArray bytes;
    for (; value >= 0x80; value >>= 7)
        bytes.append(static_cast<char>(value | 0x80));
    return bytes.append(static_cast<char>(value));
}

QByteArray number(quint64 field, qint64 value)
{
    return varint(field << 3) + varint(static_cast<quint64>(value));
}

QByteArray nested(quint64 field, QByteArrayView content)
{
    return varint((field << 3) | 2).append(varint(static_cast<quint64>(content.size()))).append(content);
}

template <typename T>
QByteArrayView raw(const std::vector<T> &values)
{
    return {reinterpret_cast<const char *>(values.data()), static_cast<qsizetype>(values.size() * sizeof(T))};
}

QByteArray tensor(const QByteArray &name, ElementType type, const std::vector<qint64> &shape, QByteArrayView data)
{
    QByteArray bytes;
    for (const qint64 size : shape)
        bytes += number(1, size);
    return bytes + number(2, type) + nested(8, name) + nested(9, data);
}

QByteArray valueInfo(const QByteArray &name, ElementType type)
{
    return nested(1, name) + nested(2, nested(1, number(1, type)));
}

QByteArray floatAttribute(const QByteArray &name, float value)
{
    return nested(1, name) + varint((2 << 3) | 5).append(raw(std::vector{value})) + number(20, 1);
}

QByteArray listAttribute(const QByteArray &name, const std::vector<qint64> &values)
{
    QByteArray bytes = nested(1, name) + number(20, 7);
    for (const qint64 value : values)
        bytes += number(8, value);
    return bytes;
}

} // namespace proto

class BertBuilder
{
public:
    BertBuilder(const QJsonObject &config, const Safetensors &weights)
        : m_weights(weights), m_layers(config["num_hidden_layers"].toInt()), m_width(config["hidden_size"].toInt()),
          m_heads(config["num_attention_heads"].toInt()),
          m_epsilon(static_cast<float>(config["layer_norm_eps"].toDouble(1e-12)))
    {}

    Result<QByteArray> build()
    {
        constexpr int formatVersion = 8;
        constexpr int operatorSet = 17;
        Value state = embeddings();
        for (int layer = 0; layer < m_layers && m_loaded; ++layer) {
            const QString prefix = QString("encoder.layer.%1.").arg(layer);
            state = addAndNorm(state, attention(state, prefix + "attention.self."), prefix + "attention.output.");
            state = addAndNorm(state, gelu(dense(state, prefix + "intermediate.dense")), prefix + "output.");
        }
        if (!m_loaded)
            return m_loaded.error();
        m_graph += proto::nested(2, "bert") + proto::nested(11, proto::valueInfo("inputs_embeds", proto::Float)) +
                   proto::nested(11, proto::valueInfo("position_ids", proto::Int64)) +
                   proto::nested(12, proto::valueInfo(state, proto::Float));
        return proto::number(1, formatVersion) + proto::nested(8, proto::number(2, operatorSet)) +
               proto::nested(7, m_graph);
    }

private:
    using Value = QByteArray; // by its name in the graph

    Value newValue() { return 'v' + QByteArray::number(++m_valueCount); }

    Value apply(const char *operation, const QList<Value> &inputs, const QByteArray &attribute = {})
    {
        QByteArray node;
        for (const Value &input : inputs)
            node += proto::nested(1, input);
        Value output = newValue();
        node += proto::nested(2, output) + proto::nested(4, operation);
        m_graph += proto::nested(1, attribute.isEmpty() ? node : node + proto::nested(5, attribute));
        return output;
    }

    Value constant(proto::ElementType type, const std::vector<qint64> &shape, QByteArrayView data)
    {
        Value name = newValue();
        m_graph += proto::nested(5, proto::tensor(name, type, shape, data));
        return name;
    }

    Value scalar(float value) { return constant(proto::Float, {}, proto::raw(std::vector{value})); }
    Value list(const std::vector<qint64> &values)
    {
        return constant(proto::Int64, {std::ssize(values)}, proto::raw(values));
    }

    Value weight(const QString &name)
    {
        const auto tensor = m_loaded ? m_weights.find(name) : m_loaded.error();
        if (!tensor) {
            m_loaded = tensor.error();
            return {};
        }
        Vector values(
            static_cast<size_t>(std::reduce(tensor->shape.begin(), tensor->shape.end(), qint64(1), std::multiplies())));
        m_loaded = m_weights.read(*tensor, 0, values);
        return constant(proto::Float, tensor->shape, proto::raw(values));
    }

    Value transposed(const Value &value, const std::vector<qint64> &order)
    {
        return apply("Transpose", {value}, proto::listAttribute("perm", order));
    }

    Value dense(const Value &input, const QString &name)
    {
        const Value product = apply("MatMul", {input, transposed(weight(name + ".weight"), {1, 0})});
        return apply("Add", {product, weight(name + ".bias")});
    }

    Value norm(const Value &input, const QString &prefix)
    {
        return apply("LayerNormalization",
                     {input, weight(prefix + "LayerNorm.weight"), weight(prefix + "LayerNorm.bias")},
                     proto::floatAttribute("epsilon", m_epsilon));
    }

    Value addAndNorm(const Value &before, const Value &change, const QString &prefix)
    {
        return norm(apply("Add", {dense(change, prefix + "dense"), before}), prefix);
    }

    Value gelu(const Value &input)
    {
        const Value erf = apply("Erf", {apply("Div", {input, scalar(std::numbers::sqrt2_v<float>)})});
        return apply("Mul", {apply("Mul", {input, apply("Add", {erf, scalar(1)})}), scalar(0.5F)});
    }

    Value embeddings()
    {
        const Value places = apply("Gather", {weight("embeddings.position_embeddings.weight"), "position_ids"});
        const Value firstSegment = apply("Gather", {weight("embeddings.token_type_embeddings.weight"), list({0})});
        return norm(apply("Add", {apply("Add", {"inputs_embeds", firstSegment}), places}), "embeddings.");
    }

    // One text has no padding, so there is nothing to mask.
    Value attention(const Value &input, const QString &prefix)
    {
        const qint64 headWidth = m_width / m_heads;
        const auto byHead = [&](const char *part, const std::vector<qint64> &order) {
            return transposed(apply("Reshape", {dense(input, prefix + part), list({1, -1, m_heads, headWidth})}),
                              order);
        };
        const Value scores = apply("MatMul", {byHead("query", {0, 2, 1, 3}), byHead("key", {0, 2, 3, 1})});
        const Value shares =
            apply("Softmax", {apply("Div", {scores, scalar(std::sqrt(static_cast<float>(headWidth)))})});
        const Value mixed = apply("MatMul", {shares, byHead("value", {0, 2, 1, 3})});
        return apply("Reshape", {transposed(mixed, {0, 2, 1, 3}), list({1, -1, m_width})});
    }

    const Safetensors &m_weights;
    int m_layers;
    qint64 m_width;
    qint64 m_heads;
    float m_epsilon;
    QByteArray m_graph;
    int m_valueCount = 0;
    Result<> m_loaded;
};

} // namespace

Result<QByteArray> buildBertGraph(const QJsonObject &config, const Safetensors &weights)
{
    if (config["model_type"] != "bert" || config["hidden_act"].toString("gelu") != "gelu" ||
        config["position_embedding_type"].toString("absolute") != "absolute" ||
        config["num_hidden_layers"].toInt() < 1 || config["num_attention_heads"].toInt() < 1) {
        return invalidInput(QObject::tr("The config.json beside %1 does not describe a plain BERT model. Export it to "
                                        "model.onnx, or serve it with Ollama or llama.cpp.")
                                .arg(weights.path()));
    }
    return BertBuilder(config, weights).build();
}

} // namespace mos
