#pragma once

#include "providers/safetensors.h"

namespace mos {

// An ONNX model of the BERT encoder that a config.json describes, for models that are published as weights alone.
// Its inputs are `position_ids` and `inputs_embeds`, for one text. The latter are rows of the word table, which stays
// on disk: it is four fifths of a multilingual model.
Result<QByteArray> buildBertGraph(const QJsonObject &config, const Safetensors &weights);

inline const QString bertWordTable = QStringLiteral("embeddings.word_embeddings.weight");

} // namespace mos
