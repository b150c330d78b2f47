#pragma once

namespace wavetank::gl {

/// Call it with a current context. If that is llvmpipe's, destroying a mutex waits from now on until it is free.
///
/// Mesa 22.3's llvmpipe reads a fence's count without its mutex, so it can free the fence while the thread that raised
/// the count is still about to unlock it. If that thread is held up, as on a busy machine, it then writes into freed
/// memory. The driver makes such fences on its own, so the only place to step in is pthread_mutex_destroy(). It needs
/// glibc.
void guard_llvmpipe_fences();

}  // namespace wavetank::gl
