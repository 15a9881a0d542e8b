#pragma once

#include <QString>

// This process, its signals, and its sockets where Qt falls short.
namespace mos::platform {

qint64 userId();
bool errorsGoToTerminal();
// It cannot be raised again.
void lowerThreadPriority();
// Returns how many may be open now, which may be fewer.
qint64 raiseDescriptorLimit(qint64 wanted);

// From a library that the program's own search path has, or from one that this needs. It stays loaded. Null on failure.
void *loadSymbol(const char *library, const char *name, QString &error);

// Has the allocator keep little in reserve for each thread. Call it before the second thread starts.
void configureAllocator();
// Gives freed memory back to the system. It takes some milliseconds.
void releaseFreedMemory();

// A write to a closed pipe or past a size limit then fails, as one on a full disk does.
void ignoreWriteSignals();
// From here on SIGINT, SIGTERM and SIGHUP only set a flag, and make the returned descriptor readable.
int catchStopSignals();
void releaseStopSignals();
bool stopWasSignalled();

bool peerIsUser(qintptr socket, qint64 user = userId());
int duplicateSocket(qintptr socket);
// As much as fits without waiting. -1 if the peer has gone.
qint64 sendSome(qintptr socket, QByteArrayView bytes);

} // namespace mos::platform
