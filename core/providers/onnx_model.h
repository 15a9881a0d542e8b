#pragma once

#include "providers/embedder.h"
#include "providers/tokenizer.h"

namespace mos {

// A text encoder's network, run by ONNX Runtime on the calling thread. Thread-safe.
class OnnxModel
{
public:
    OnnxModel() = default;
    virtual ~OnnxModel() = default;
    Q_DISABLE_COPY_MOVE(OnnxModel)

    // An error in a build without ONNX Runtime.
    static Result<> checkRuntime();

    // From the folder's ONNX file, or else its config.json and model.safetensors.
    static Result<std::unique_ptr<OnnxModel>> load(const QString &folder);

    // A vector for each token.
    virtual Result<std::vector<Vector>> run(const TokenIds &ids) = 0;
};

} // namespace mos
