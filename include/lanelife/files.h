/* Pattern files and their text, for C99 or C++. Link lanelife::files, which alone needs zlib and
 * libpng. The conventions are those of <lanelife/lanelife.h>, and docs/formats.md has the formats.
 * On Windows a path is UTF-8.
 */
#ifndef LANELIFE_FILES_H
#define LANELIFE_FILES_H

#include <lanelife/lanelife.h>

LANELIFE_BEGIN_EXPORTS
#ifdef __cplusplus
extern "C" {
#endif

/* What a file says about its pattern, in UTF-8. A line break ends each of the comments. */
typedef struct LanelifeNotes LanelifeNotes;

/* Any of the three texts may be NULL, for none. */
LanelifeStatus lanelife_notes_create(const char* name, const char* author, const char* comments,
                                     LanelifeNotes** notes);
/* The texts last until the notes are destroyed, or replaced by those of a file. */
LanelifeStatus lanelife_notes_get(const LanelifeNotes* notes, const char** name,
                                  const char** author, const char** comments);
/* Does nothing with NULL. */
void lanelife_notes_destroy(LanelifeNotes* notes);

typedef struct LanelifeFileOptions {
  size_t struct_size;
  LanelifeNotes* notes; /* Reading replaces these, and writing includes them. */
  /* Hears a line about what was read or written, but perhaps not as was meant. */
  void (*on_warning)(void* context, const char* message);
  void* context;

  /* For writing: an extension such as "rle" or "mc". NULL is the path's, or RLE for text. */
  const char* output_format;

  /* For reading what the content leaves open. */
  const char* input_format; /* Such as "grid" or "coordinates". */
  const char* live_symbols; /* The characters that are alive in a grid. */
  int64_t cell_pixels;      /* From one cell of an image to the next. */
  int invert;               /* 1 swaps an image's colours, and -1 keeps them with no warning. */
} LanelifeFileOptions;

/* The format is told from the content. A `rule` in the options replaces the file's, and its suffix
 * the file's bounds. The generation is always the file's. Where no file has the name, an apgcode
 * such as "xq4_153" stands for its own pattern. */
LanelifeStatus lanelife_universe_load(const char* path, const LanelifeUniverseOptions* options,
                                      const LanelifeFileOptions* file_options,
                                      LanelifeUniverse** universe);
/* The same from what a file would hold, such as RLE from the clipboard. */
LanelifeStatus lanelife_universe_from_text(const char* text, const LanelifeUniverseOptions* options,
                                           const LanelifeFileOptions* file_options,
                                           LanelifeUniverse** universe);

/* A file at `path` stays whole until the new one is complete. ".gz" at its end compresses it. */
LanelifeStatus lanelife_universe_save(const LanelifeUniverse* universe, const char* path,
                                      const LanelifeFileOptions* file_options);
/* The format must be text. You destroy the result. */
LanelifeStatus lanelife_universe_to_text(const LanelifeUniverse* universe,
                                         const LanelifeFileOptions* file_options, char** text);
/* Does nothing with NULL. */
void lanelife_text_destroy(const char* text);

#ifdef __cplusplus
}
#endif
LANELIFE_END_EXPORTS

#endif
