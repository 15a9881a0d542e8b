#pragma once

namespace mos {

// Makes SIGTERM and SIGINT leave the event loop, so that the host stops in good order.
void quitOnSignal();

} // namespace mos
