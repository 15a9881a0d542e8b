#pragma once

#include "layers/sessions/records/borrowed_words.h"

namespace mos {

// What the user's last message has set up.
enum class Scene { Plain, TextMayFollow, TextFollows, Play };

// Which words of a user's message are their own.
struct WhoseWords
{
    static WhoseWords in(const QString &message, Scene before = Scene::Plain);

    // The message, in its own offsets, with a voice note's quotation marks and a speaker's label blanked out.
    QString text;
    std::vector<TextRange> own{};    // sentences
    std::vector<TextRange> unsure{}; // sentences that may be pasted
    std::vector<Borrowed> borrowed{};
    Scene after = Scene::Plain;
    bool retracts = false;    // "Just kidding", of something said before this message
    bool answersLast = false; // "How should I answer that?", of the message before
};

} // namespace mos
