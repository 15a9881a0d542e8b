#pragma once

#include "base/names.h"
#include "store/database.h"

#include <array>

namespace mos {

// From the strictest on.
enum class ExportMode { HighPrecision, Normal, HighVolume };
inline const Names<ExportMode> exportModeNames = {"high-precision", "normal", "high-volume"};
inline constexpr std::array exportModes = {ExportMode::HighPrecision, ExportMode::Normal, ExportMode::HighVolume};

struct TrainingPair
{
    // A summary and its body; a summary and its outcome; an entry with its review, and its revision.
    enum class Kind { Basic, Outcome, Correction };

    Kind kind;
    QString instruction;
    QString output;
    ExportMode strictestMode; // that keeps it
    QString ref;              // of the entry that the output is from
    QString entryType;
    QString trainingValue;
};
inline const Names<TrainingPair::Kind> pairKindNames = {"basic", "outcome", "review-correction"};

// Each once, oldest first. Broken files give none.
std::vector<TrainingPair> trainingPairs(Database &db, const std::vector<qint64> &scopeIds, ExportMode mode);

enum class TrainingFormat { OpenAi, Together, HuggingFace };
inline const Names<TrainingFormat> trainingFormatNames = {"openai", "together", "huggingface"};
inline const Names<TrainingFormat> trainingFileNames = {"openai.jsonl", "together.jsonl", "hf-dataset.jsonl"};
inline constexpr std::array trainingFormats = {TrainingFormat::OpenAi, TrainingFormat::Together,
                                               TrainingFormat::HuggingFace};

QByteArray asJsonLines(const std::vector<TrainingPair> &pairs, TrainingFormat format);

} // namespace mos
