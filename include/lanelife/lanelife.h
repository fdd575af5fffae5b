/* The lanelife library, for C99 or C++. docs/c.md is the guide.
 *
 * A function that can fail returns a status. On an error it leaves its results alone, except that a
 * handle it was to make is NULL. No pointer may be NULL unless its comment says so.
 *
 * An options struct starts with `struct_size`, which you set to its sizeof. Zero in any other field
 * is the default, and NULL in place of the struct is every default. Later versions only add fields.
 *
 * One thread at a time may call an engine or a universe, or change a board. Separate handles
 * share nothing. Files are in <lanelife/files.h>.
 */
#ifndef LANELIFE_LANELIFE_H
#define LANELIFE_LANELIFE_H

#include <stddef.h>
#include <stdint.h>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): C's constants are in capitals. */

typedef enum LanelifeStatus {
  LANELIFE_OK = 0,
  LANELIFE_STOPPED = -1,               /* Not an error: `on_progress` returned 0. */
  LANELIFE_ERROR_INVALID_ARGUMENT = 1, /* A pointer, size or option that cannot be right. */
  LANELIFE_ERROR_PARSE = 2,            /* Text that cannot be read. */
  LANELIFE_ERROR_UNSUPPORTED = 3,      /* Well formed, but not for this library or CPU. */
  LANELIFE_ERROR_MEMORY_LIMIT = 4,     /* More memory is needed than is allowed or there. */
  LANELIFE_ERROR_IO = 5,               /* The system refused a read or a write. */
  LANELIFE_ERROR_UNEXPECTED = 6        /* Anything else, such as a C++ callback that threw. */
} LanelifeStatus;

/* What a cell becomes when a pattern's cell is pasted on it. */
enum {
  LANELIFE_PASTE_COPY = 0,
  LANELIFE_PASTE_AND = 1,
  LANELIFE_PASTE_OR = 2,
  LANELIFE_PASTE_XOR = 3,
  LANELIFE_PASTE_AND_NOT = 4 /* cell & ~pattern */
};

/* What lies beyond the sides of a board. docs/rules.md defines each. */
enum {
  LANELIFE_EDGES_TORUS = 0,
  LANELIFE_EDGES_DEAD = 1,
  LANELIFE_EDGES_KLEIN_BOTTLE = 2,
  LANELIFE_EDGES_CROSS_SURFACE = 3,
  LANELIFE_EDGES_SPHERE = 4
};
enum { LANELIFE_SIDES_TOP_AND_BOTTOM = 0, LANELIFE_SIDES_LEFT_AND_RIGHT = 1 };

/* The sides that change places. */
enum { LANELIFE_FLIP_LEFT_RIGHT = 0, LANELIFE_FLIP_TOP_BOTTOM = 1 };

/* How a search for a pattern's objects ended. */
enum {
  LANELIFE_OUTCOME_SETTLED = 0,
  LANELIFE_OUTCOME_STEP_LIMIT = 1,
  LANELIFE_OUTCOME_GROWTH_LIMIT = 2
};

/* The limits that lanelife_universe_identify has in C++ and on the command line. */
enum { LANELIFE_IDENTIFY_MAX_STEPS = 100000, LANELIFE_IDENTIFY_MAX_GROWTH = 100000 };

/* NOLINTEND(readability-identifier-naming) */

/* One line that names the cause of this thread's last error. It lasts until the next error. */
const char* lanelife_error_message(void);
/* Replaces that line, for a library that is built on this one and reports errors as it does. */
void lanelife_set_error_message(const char* message);

/* Of the library that is linked, as "major.minor.patch". */
const char* lanelife_version(void);

/* ---- Kernels ---- */

typedef struct LanelifeKernelInfo {
  const char* name;
  const char* description;
  int supported; /* This build has it, and this CPU and operating system can run it. */
  int reference; /* A plain, slow stepper to check the others against. */
} LanelifeKernelInfo;

/* The fastest comes first. What `info` points to lasts as long as the library is loaded. */
LanelifeStatus lanelife_kernel_count(size_t* count);
LanelifeStatus lanelife_kernel_info(size_t index, const LanelifeKernelInfo** info);

/* ---- Boards ---- */

/* Packed cells, owned or borrowed, counted from (0, 0) at the top left. Cell (x, y) is bit x % 64
 * of word y * stride + x / 64, lowest bit first. A row has (width + 63) / 64 words. */
typedef struct LanelifeBoard LanelifeBoard;

/* All dead. */
LanelifeStatus lanelife_board_create(size_t width, size_t height, LanelifeBoard** board);
/* ".#. ..# ###" is a glider. */
LanelifeStatus lanelife_board_from_text(const char* text, LanelifeBoard** board);
/* A view: a board in your memory, which must be 8-byte aligned and outlast it. `stride` is in
 * words. Bits past the width are ignored and preserved, and words between rows are not touched. */
LanelifeStatus lanelife_board_view(uint64_t* words, size_t width, size_t height, size_t stride,
                                   LanelifeBoard** board);
/* A copy of an area, all of which must be on `source`. */
LanelifeStatus lanelife_board_crop(const LanelifeBoard* source, size_t x, size_t y, size_t width,
                                   size_t height, LanelifeBoard** board);
/* New boards: a LANELIFE_FLIP_ mirror image, cell (x, y) at (y, x), and clockwise quarter turns. */
LanelifeStatus lanelife_board_flipped(const LanelifeBoard* source, int flip, LanelifeBoard** board);
LanelifeStatus lanelife_board_transposed(const LanelifeBoard* source, LanelifeBoard** board);
LanelifeStatus lanelife_board_turned(const LanelifeBoard* source, int quarter_turns,
                                     LanelifeBoard** board);
/* A cyclic shift: cell (0, 0) of the new board is cell (x, y) of `source`. */
LanelifeStatus lanelife_board_rolled(const LanelifeBoard* source, int64_t x, int64_t y,
                                     LanelifeBoard** board);
/* Does nothing with NULL. A view's words remain yours. */
void lanelife_board_destroy(LanelifeBoard* board);

LanelifeStatus lanelife_board_size(const LanelifeBoard* board, size_t* width, size_t* height);
/* The cells themselves, which stay where they are until the board is destroyed. */
LanelifeStatus lanelife_board_words(LanelifeBoard* board, uint64_t** words, size_t* stride);

LanelifeStatus lanelife_board_get(const LanelifeBoard* board, size_t x, size_t y, int* alive);
LanelifeStatus lanelife_board_set(LanelifeBoard* board, size_t x, size_t y, int alive);
/* Puts the pattern's top left cell at (x, y), in a LANELIFE_PASTE_ mode. All of it must land on the
 * board. The two may share memory: the result is as if the pattern were copied first. */
LanelifeStatus lanelife_board_paste(LanelifeBoard* board, const LanelifeBoard* pattern, size_t x,
                                    size_t y, int mode);
LanelifeStatus lanelife_board_invert(LanelifeBoard* board);
/* Random cells, the same on every machine and in every release. `density` is from 0 to 1. */
LanelifeStatus lanelife_board_fill_soup(LanelifeBoard* board, double density, uint64_t seed,
                                        uint64_t index);

/* From and to a byte for each cell: cell (x, y) is byte y * stride + x of the `length` that there
 * are. Any byte but 0 is read as alive, and 0 and 1 are written. */
LanelifeStatus lanelife_board_pack_bytes(LanelifeBoard* board, const uint8_t* bytes, size_t length,
                                         size_t stride);
LanelifeStatus lanelife_board_unpack_bytes(const LanelifeBoard* board, uint8_t* bytes,
                                           size_t length, size_t stride);

LanelifeStatus lanelife_board_population(const LanelifeBoard* board, uint64_t* population);
/* The smallest area around the live cells. With none, all four results are 0. */
LanelifeStatus lanelife_board_bounding_box(const LanelifeBoard* board, size_t* x, size_t* y,
                                           size_t* width, size_t* height);
/* Depends on the size and the cells alone, not on the stride or the machine. */
LanelifeStatus lanelife_board_hash(const LanelifeBoard* board, uint64_t* hash);
/* In size and in every cell. */
LanelifeStatus lanelife_board_equal(const LanelifeBoard* a, const LanelifeBoard* b, int* equal);

/* ---- Batches ---- */

/* Boards of one size, one after another, each with the least stride. */
typedef struct LanelifeBatch LanelifeBatch;

/* These three are as for a board. With a count of 0, `words` may be NULL. */
LanelifeStatus lanelife_batch_create(size_t width, size_t height, size_t count,
                                     LanelifeBatch** batch);
LanelifeStatus lanelife_batch_view(uint64_t* words, size_t width, size_t height, size_t count,
                                   LanelifeBatch** batch);
void lanelife_batch_destroy(LanelifeBatch* batch);

/* A view of one board, which you destroy, and must not use once the batch's cells are gone. */
LanelifeStatus lanelife_batch_board(LanelifeBatch* batch, size_t index, LanelifeBoard** board);
/* Board i becomes the soup with index `first_index + i`. */
LanelifeStatus lanelife_batch_fill_soups(LanelifeBatch* batch, double density, uint64_t seed,
                                         uint64_t first_index);

/* ---- Engines ---- */

/* Steps boards and batches in place. It keeps its threads and working memory, but no cells. */
typedef struct LanelifeEngine LanelifeEngine;

/* Must call task(job, 0) to task(job, count - 1), once each, and return when all have returned.
 * Any threads and any order will do, so a plain loop is valid. docs/library.md has the rest. */
typedef void (*LanelifeTask)(void* job, int index);
typedef void (*LanelifeParallelFor)(void* pool, int count, LanelifeTask task, void* job);

#define LANELIFE_ALL_CORES (-1)

typedef struct LanelifeEngineOptions {
  size_t struct_size;
  const char* rule;   /* In any notation of docs/rules.md, with no suffix. NULL is Life. */
  const char* kernel; /* NULL is the one in LANELIFE_KERNEL, or else the fastest supported. */

  int edges;     /* LANELIFE_EDGES_ */
  int sides;     /* LANELIFE_SIDES_: the pair that a torus shifts or a Klein bottle twists. */
  int64_t shift; /* Any for a torus, 0 or 1 for a Klein bottle, and otherwise 0. */

  int threads; /* The most to use, the caller's among them, or LANELIFE_ALL_CORES. 0 means 1. */
  int no_skip; /* Steps idle regions too. The cells are the same either way. */
  uint64_t max_memory; /* Bytes of working memory. 0 is what the machine allows. */

  LanelifeParallelFor parallel_for; /* Runs up to `threads` tasks, in place of our own threads. */
  void* pool;                       /* Passed to it, for as long as the engine is used. */
} LanelifeEngineOptions;

typedef struct LanelifeCallOptions {
  size_t struct_size;
  /* Called on the caller's thread about every tenth of a second. `done` counts generations, or for
   * a batch, boards. Return 0 to stop. It must not use the engine or change the cells. */
  int (*on_progress)(void* context, uint64_t done);
  void* context;
} LanelifeCallOptions;

/* Generation `transient + period` is the first to equal an earlier one, which is generation
 * `transient`. Both are 0 if no cycle was found. */
typedef struct LanelifeCycle {
  uint64_t transient;
  uint64_t period;
} LanelifeCycle;

/* The options' strings are needed only during this call. */
LanelifeStatus lanelife_engine_create(const LanelifeEngineOptions* options,
                                      LanelifeEngine** engine);
/* Does nothing with NULL. */
void lanelife_engine_destroy(LanelifeEngine* engine);

/* The rule's canonical spelling and the kernel's name. Both last as long as the engine. */
LanelifeStatus lanelife_engine_rule(const LanelifeEngine* engine, const char** rule);
LanelifeStatus lanelife_engine_kernel(const LanelifeEngine* engine, const char** name);

/* At each report, and after LANELIFE_STOPPED, the board is exactly at generation `done`. After an
 * error it is as it was at the start or at the last report. */
LanelifeStatus lanelife_step(LanelifeEngine* engine, LanelifeBoard* board, uint64_t generations,
                             const LanelifeCallOptions* options);

/* Finds the cycle if and only if transient + period <= max_steps. The board is then left at
 * generation `transient`, and otherwise at `max_steps`. While it searches, `done` can go back and
 * the board must not be read. LANELIFE_STOPPED leaves it at `done`, and `cycle` alone. */
LanelifeStatus lanelife_settle(LanelifeEngine* engine, LanelifeBoard* board, uint64_t max_steps,
                               const LanelifeCallOptions* options, LanelifeCycle* cycle);

/* The same for every board, with a cycle for each in `cycles`, which has room for `capacity`. The
 * boards must not be read meanwhile. LANELIFE_STOPPED leaves each at a generation of its own. */
LanelifeStatus lanelife_step_batch(LanelifeEngine* engine, LanelifeBatch* batch,
                                   uint64_t generations, const LanelifeCallOptions* options);
LanelifeStatus lanelife_settle_batch(LanelifeEngine* engine, LanelifeBatch* batch,
                                     uint64_t max_steps, const LanelifeCallOptions* options,
                                     LanelifeCycle* cycles, size_t capacity);

/* A list of rules, read once to be used in any number of calls, by any threads. Each of the `count`
 * texts is as `rule` in the engine's options, and is needed only during this call. */
typedef struct LanelifeRules LanelifeRules;
LanelifeStatus lanelife_rules_create(const char* const* texts, size_t count, LanelifeRules** rules);
/* Does nothing with NULL. */
void lanelife_rules_destroy(LanelifeRules* rules);

/* As the two above, with board i under rule i in place of the engine's rule. A list of one rule is
 * for every board, and any other count is an error. */
LanelifeStatus lanelife_step_batch_with_rules(LanelifeEngine* engine, LanelifeBatch* batch,
                                              const LanelifeRules* rules, uint64_t generations,
                                              const LanelifeCallOptions* options);
LanelifeStatus lanelife_settle_batch_with_rules(LanelifeEngine* engine, LanelifeBatch* batch,
                                                const LanelifeRules* rules, uint64_t max_steps,
                                                const LanelifeCallOptions* options,
                                                LanelifeCycle* cycles, size_t capacity);

/* ---- Universes ---- */

/* A running world, bounded or not, that owns its cells and counts its generations. Coordinates are
 * within 2^62 - 1 of the origin, and a bounded world's top left cell is (-width / 2, -height / 2).
 */
typedef struct LanelifeUniverse LanelifeUniverse;

typedef struct LanelifeUniverseOptions {
  size_t struct_size;
  const char* rule;    /* A suffix gives bounds: "B3/S23:T64,64". NULL is Life on the plane. */
  uint64_t generation; /* Of the cells that it starts with. */

  /* As for an engine, but `max_memory` counts the cells too. */
  const char* kernel;
  int threads;
  int no_skip;
  uint64_t max_memory;
  LanelifeParallelFor parallel_for;
  void* pool;
} LanelifeUniverseOptions;

/* Starts with a copy of `cells`, whose top left cell is at (left, top), or with none for NULL. */
LanelifeStatus lanelife_universe_create(const LanelifeBoard* cells, int64_t left, int64_t top,
                                        const LanelifeUniverseOptions* options,
                                        LanelifeUniverse** universe);
/* A universe of its own, with the same options, as for undo. */
LanelifeStatus lanelife_universe_copy(const LanelifeUniverse* source, LanelifeUniverse** universe);
/* Does nothing with NULL. */
void lanelife_universe_destroy(LanelifeUniverse* universe);

/* As for a board. However they end, the universe is whole at the generation that it gives. */
LanelifeStatus lanelife_universe_step(LanelifeUniverse* universe, uint64_t generations,
                                      const LanelifeCallOptions* options);
LanelifeStatus lanelife_universe_settle(LanelifeUniverse* universe, uint64_t max_steps,
                                        const LanelifeCallOptions* options, LanelifeCycle* cycle);

LanelifeStatus lanelife_universe_generation(const LanelifeUniverse* universe, uint64_t* generation);
LanelifeStatus lanelife_universe_population(const LanelifeUniverse* universe, uint64_t* population);
/* The smallest area around the live cells. With none, all four results are 0. */
LanelifeStatus lanelife_universe_bounding_box(const LanelifeUniverse* universe, int64_t* left,
                                              int64_t* top, uint64_t* width, uint64_t* height);
/* The canonical spelling, with any suffix, which lasts until the rule is set. */
LanelifeStatus lanelife_universe_rule(const LanelifeUniverse* universe, const char** rule);
LanelifeStatus lanelife_universe_kernel(const LanelifeUniverse* universe, const char** name);

/* After an error in any of these four, no cell has changed. A rule with no suffix keeps the bounds.
 * A live cell outside the bounds is an error, but dead ones there are left out. */
LanelifeStatus lanelife_universe_set_rule(LanelifeUniverse* universe, const char* rule);
LanelifeStatus lanelife_universe_paste(LanelifeUniverse* universe, const LanelifeBoard* pattern,
                                       int64_t left, int64_t top, int mode);
LanelifeStatus lanelife_universe_clear(LanelifeUniverse* universe, int64_t left, int64_t top,
                                       size_t width, size_t height);
LanelifeStatus lanelife_universe_fill(LanelifeUniverse* universe, int64_t left, int64_t top,
                                      size_t width, size_t height);
/* For these two, any cell outside the bounds is an error. */
LanelifeStatus lanelife_universe_set(LanelifeUniverse* universe, int64_t x, int64_t y, int alive);
LanelifeStatus lanelife_universe_get(const LanelifeUniverse* universe, int64_t x, int64_t y,
                                     int* alive);

/* A window, in time that follows its size. It may lie anywhere, and is dead beyond the bounds. The
 * first fills a board, and the second writes as lanelife_board_unpack_bytes does. */
LanelifeStatus lanelife_universe_cells(const LanelifeUniverse* universe, int64_t left, int64_t top,
                                       LanelifeBoard* board);
LanelifeStatus lanelife_universe_bytes(const LanelifeUniverse* universe, int64_t left, int64_t top,
                                       size_t width, size_t height, uint8_t* bytes, size_t length,
                                       size_t stride);
/* A window zoomed out, of `width` by `height` pixels. Each stands for `scale` by `scale` cells, and
 * becomes ceil(255 * live / scale^2). */
LanelifeStatus lanelife_universe_density(const LanelifeUniverse* universe, int64_t left,
                                         int64_t top, size_t width, size_t height, int64_t scale,
                                         uint8_t* shades, size_t length, size_t stride);

/* Visits every live cell, or those in a window, in reading order. `visit` must not change the
 * universe. If it returns 0, the result is LANELIFE_STOPPED. */
typedef int (*LanelifeCellVisitor)(void* context, int64_t x, int64_t y);
LanelifeStatus lanelife_universe_live_cells(const LanelifeUniverse* universe,
                                            LanelifeCellVisitor visit, void* context);
LanelifeStatus lanelife_universe_live_cells_in(const LanelifeUniverse* universe, int64_t left,
                                               int64_t top, size_t width, size_t height,
                                               LanelifeCellVisitor visit, void* context);

/* ---- What a pattern becomes ---- */

/* A still life, an oscillator or a spaceship. Later versions may add fields to this struct and the
 * next, so only the library makes them. */
typedef struct LanelifeObject {
  const char* apgcode;
  const char* name;  /* Such as "glider", for the common objects of Life. Otherwise "". */
  const char* speed; /* Such as "c/4 diagonal", or "" if it stays. */
  uint64_t period;
  int64_t dx; /* How far it moves in a period. */
  int64_t dy;
  uint64_t count;
} LanelifeObject;

typedef struct LanelifeIdentification {
  int outcome; /* A LANELIFE_OUTCOME_*. */
  /* The lifespan if it settled, and otherwise where it gave up. It counts from the given cells. */
  uint64_t generation;
  uint64_t population; /* At that generation. */
  /* The commonest first. Whichever way each flies, dx >= dy >= 0 here. */
  const LanelifeObject* const* objects;
  size_t object_count;
  const LanelifeObject* whole; /* NULL unless the pattern ends up repeating as a whole. */
  uint64_t growth_period;      /* 0 unless it is undecided, and was seen to grow linearly. */
  double growth_cells;         /* The mean gain in that period. */
} LanelifeIdentification;

/* Runs a copy of a universe on the unbounded plane until only its final objects are left. It gives
 * up at generation `max_steps`, or once the population has grown by over `max_growth`. `done` can
 * go back. After LANELIFE_STOPPED, `*found` is NULL. */
LanelifeStatus lanelife_universe_identify(const LanelifeUniverse* universe, uint64_t max_steps,
                                          uint64_t max_growth, const LanelifeCallOptions* options,
                                          LanelifeIdentification** found);
/* Frees it and all that it points to. Does nothing with NULL. */
void lanelife_identification_destroy(LanelifeIdentification* found);

#ifdef __cplusplus
}
#endif
LANELIFE_END_EXPORTS

#endif
