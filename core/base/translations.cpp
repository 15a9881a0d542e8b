#include "base/translations.h"

#include <QCoreApplication>
#include <QLocale>
#include <QTranslator>

namespace mos {

void installTranslations()
{
    for (const QLocale &locale : {QLocale(QLocale::English), QLocale()}) { // the last one installed is asked first
        auto *translator = new QTranslator(QCoreApplication::instance());
        if (translator->load(locale, "memory-os", "_", ":/translations"))
            QCoreApplication::installTranslator(translator);
    }
}

} // namespace mos
