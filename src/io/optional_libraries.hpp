// A build may lack zlib or libpng. Each of these throws "... was built without ..." if it does.
#pragma once

namespace lanelife::io {

void require_zlib();
void require_libpng();

}  // namespace lanelife::io
