#pragma once

#include "text/tokenized_text.h"

namespace mos {

// A word or phrase that resources/subjects.txt lists: "editor" speaks of a subject, and "Zed" is a value of it.
struct SubjectMention
{
    std::string_view subject;
    std::string_view value; // its first form; empty for a word that only speaks of the subject
    size_t token = 0;
};

std::vector<SubjectMention> subjectsIn(const TokenizedText &reading);

// For a word that speaks of subjects, the terms of their one-word values.
std::vector<std::string> valueTermsOf(const Token &token);

} // namespace mos
