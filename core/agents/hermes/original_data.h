#pragma once

#include <QString>

namespace mos {

// What the original Memory OS has left beside one Hermes home. Its facts are in the home, and come with the history.
struct OriginalData
{
    static OriginalData beside(const QString &hermesHome);

    QString fabric; // each is empty if there is none
    QString wiki;
    bool pluginIsOn = false;
};

} // namespace mos
