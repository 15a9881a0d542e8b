#pragma once

#include "base/scope.h"
#include "ui/common/page.h"

namespace mos {

// Some words of a conversation, on their way into the wiki.
struct Clipping
{
    // As a quote, with a link back to where they were said.
    [[nodiscard]] QString markdown() const;

    QString words;
    QString speaker;
    Scope scope;
    QString session;
    double time = 0;
};

void askWhereToClip(Backend &backend, QWidget *parent, const Clipping &clipping, const QString &title,
                    const std::function<void(const Change &)> &chosen);

} // namespace mos
