/* The libraries are built with hidden visibility. A public header puts its declarations, but not
 * its includes, between these two macros. That exports the type information of Error too, which a
 * program needs to catch what a shared library throws. */
#ifndef LANELIFE_EXPORT_H
#define LANELIFE_EXPORT_H

#define LANELIFE_BEGIN_EXPORTS _Pragma("GCC visibility push(default)")
#define LANELIFE_END_EXPORTS _Pragma("GCC visibility pop")

#endif
