/* A Life viewer on SDL2 and lanelife's C interface:
 *
 *   cc viewer.c $(pkg-config --cflags --libs lanelife-files sdl2) -o viewer && ./viewer gun.rle
 *
 * Space runs or pauses, and N steps. The left button draws, the right one drags the view, and the
 * wheel zooms. F fits, Z undoes, S saves viewer.rle and Q quits. Drop a file on it to open that.
 */
#include <inttypes.h>
#include <stdio.h>

#include <SDL.h>
#include <lanelife/files.h>

#define MOST_UNDOS 32

typedef struct Viewer {
  SDL_Window* window;
  SDL_Renderer* renderer;
  LanelifeUniverse* world;
  LanelifeUniverse* undos[MOST_UNDOS]; /* The latest first. */
  int64_t left, top;                   /* The cell in the window's corner. */
  int zoom;                            /* A cell is 2^zoom pixels wide. */
  int running;
  int ink; /* What the left button makes of cells while it is down. */
} Viewer;

/* Reports an error, and returns whether there was none. */
static int ok(LanelifeStatus status) {
  if (status != LANELIFE_OK) fprintf(stderr, "viewer: %s\n", lanelife_error_message());
  return status == LANELIFE_OK;
}

static int pixels_per_cell(const Viewer* viewer) { return 1 << SDL_max(viewer->zoom, 0); }
static int64_t cells_per_pixel(const Viewer* viewer) {
  return (int64_t)1 << SDL_max(-viewer->zoom, 0);
}
static int64_t cells_in(const Viewer* viewer, int pixels) {
  return pixels / pixels_per_cell(viewer) * cells_per_pixel(viewer);
}

static void remember(Viewer* viewer) {
  LanelifeUniverse* copy;
  if (!ok(lanelife_universe_copy(viewer->world, &copy))) return;
  lanelife_universe_destroy(viewer->undos[MOST_UNDOS - 1]);
  for (int i = MOST_UNDOS - 1; i > 0; --i) viewer->undos[i] = viewer->undos[i - 1];
  viewer->undos[0] = copy;
}

static void undo(Viewer* viewer) {
  if (viewer->undos[0] == NULL) return;
  lanelife_universe_destroy(viewer->world);
  viewer->world = viewer->undos[0];
  for (int i = 1; i < MOST_UNDOS; ++i) viewer->undos[i - 1] = viewer->undos[i];
  viewer->undos[MOST_UNDOS - 1] = NULL;
  viewer->running = 0;
}

/* Centres the live cells, as large as they fit. */
static void fit(Viewer* viewer) {
  int64_t left, top;
  uint64_t width, height;
  int across, down;
  if (!ok(lanelife_universe_bounding_box(viewer->world, &left, &top, &width, &height))) return;
  SDL_GetWindowSize(viewer->window, &across, &down);
  for (viewer->zoom = 3; viewer->zoom > -40; --viewer->zoom) {
    if (cells_in(viewer, across) >= (int64_t)width && cells_in(viewer, down) >= (int64_t)height)
      break;
  }
  viewer->left = left + (int64_t)(width / 2) - cells_in(viewer, across / 2);
  viewer->top = top + (int64_t)(height / 2) - cells_in(viewer, down / 2);
}

static void warn(void* context, const char* message) {
  (void)context;
  fprintf(stderr, "viewer: warning: %s\n", message);
}

static int open_file(Viewer* viewer, const char* path) {
  const LanelifeFileOptions options = {.struct_size = sizeof options, .on_warning = warn};
  LanelifeUniverse* loaded;
  if (!ok(lanelife_universe_load(path, NULL, &options, &loaded))) return 0;
  remember(viewer);
  lanelife_universe_destroy(viewer->world);
  viewer->world = loaded;
  fit(viewer);
  return 1;
}

/* Keeps the cell under the pointer where it is. */
static void zoom(Viewer* viewer, int change) {
  int x, y;
  SDL_GetMouseState(&x, &y);
  viewer->left += cells_in(viewer, x);
  viewer->top += cells_in(viewer, y);
  viewer->zoom = SDL_clamp(viewer->zoom + change, -40, 5);
  viewer->left -= cells_in(viewer, x);
  viewer->top -= cells_in(viewer, y);
}

static void start_drawing(Viewer* viewer, int x, int y) {
  const int64_t column = viewer->left + cells_in(viewer, x),
                row = viewer->top + cells_in(viewer, y);
  int alive;
  if (!ok(lanelife_universe_get(viewer->world, column, row, &alive))) return;
  remember(viewer);
  viewer->ink = !alive;
  ok(lanelife_universe_set(viewer->world, column, row, viewer->ink));
}

static void move_pointer(Viewer* viewer, const SDL_MouseMotionEvent* motion) {
  const int64_t x = cells_in(viewer, motion->x), y = cells_in(viewer, motion->y);
  if (motion->state & SDL_BUTTON_LMASK) {
    ok(lanelife_universe_set(viewer->world, viewer->left + x, viewer->top + y, viewer->ink));
  } else if (motion->state & SDL_BUTTON_RMASK) {
    viewer->left -= x - cells_in(viewer, motion->x - motion->xrel);
    viewer->top -= y - cells_in(viewer, motion->y - motion->yrel);
  }
}

static void press(Viewer* viewer, SDL_Keycode key) {
  if (key == SDLK_n || (key == SDLK_SPACE && !viewer->running)) remember(viewer);
  if (key == SDLK_n) ok(lanelife_universe_step(viewer->world, 1, NULL));
  if (key == SDLK_SPACE) viewer->running = !viewer->running;
  if (key == SDLK_z) undo(viewer);
  if (key == SDLK_f) fit(viewer);
  if (key == SDLK_s) ok(lanelife_universe_save(viewer->world, "viewer.rle", NULL));
}

/* Returns whether to go on. */
static int handle(Viewer* viewer, const SDL_Event* event) {
  if (event->type == SDL_KEYDOWN) press(viewer, event->key.keysym.sym);
  if (event->type == SDL_MOUSEWHEEL) zoom(viewer, event->wheel.y);
  if (event->type == SDL_MOUSEMOTION) move_pointer(viewer, &event->motion);
  if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
    start_drawing(viewer, event->button.x, event->button.y);
  }
  if (event->type == SDL_DROPFILE) {
    open_file(viewer, event->drop.file);
    SDL_free(event->drop.file);
  }
  return event->type != SDL_QUIT && (event->type != SDL_KEYDOWN || event->key.keysym.sym != SDLK_q);
}

/* The density map goes straight into a surface, whose palette makes even a lone cell show. */
static void draw(const Viewer* viewer) {
  const int side = pixels_per_cell(viewer);
  int across, down;
  SDL_GetWindowSize(viewer->window, &across, &down);
  SDL_Surface* map = SDL_CreateRGBSurfaceWithFormat(0, across / side + 1, down / side + 1, 8,
                                                    SDL_PIXELFORMAT_INDEX8);
  if (map == NULL) return;
  for (int shade = 0; shade < 256; ++shade) {
    const Uint8 light = (Uint8)(shade == 0 ? 16 : 100 + shade * 155 / 255);
    SDL_SetPaletteColors(map->format->palette, &(SDL_Color){light, light, light, 255}, shade, 1);
  }
  ok(lanelife_universe_density(viewer->world, viewer->left, viewer->top, (size_t)map->w,
                               (size_t)map->h, cells_per_pixel(viewer), map->pixels,
                               (size_t)map->pitch * (size_t)map->h, (size_t)map->pitch));
  SDL_Texture* texture = SDL_CreateTextureFromSurface(viewer->renderer, map);
  SDL_RenderCopy(viewer->renderer, texture, NULL, &(SDL_Rect){0, 0, map->w * side, map->h * side});
  SDL_RenderPresent(viewer->renderer);
  SDL_DestroyTexture(texture);
  SDL_FreeSurface(map);
}

static void set_title(const Viewer* viewer) {
  uint64_t generation = 0, population = 0;
  char title[200];
  ok(lanelife_universe_generation(viewer->world, &generation));
  ok(lanelife_universe_population(viewer->world, &population));
  snprintf(title, sizeof title,
           "generation %" PRIu64 ", population %" PRIu64 ", corner %" PRId64 " %" PRId64
           ", scale %d:%" PRId64,
           generation, population, viewer->left, viewer->top, pixels_per_cell(viewer),
           cells_per_pixel(viewer));
  SDL_SetWindowTitle(viewer->window, title);
}

int main(int argc, char** argv) {
  Viewer viewer = {.zoom = 3};
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(640, 400, SDL_WINDOW_RESIZABLE, &viewer.window,
                                  &viewer.renderer) != 0) {
    fprintf(stderr, "viewer: %s\n", SDL_GetError());
    return 1;
  }
  const int started = ok(lanelife_universe_create(NULL, 0, 0, NULL, &viewer.world)) &&
                      (argc < 2 || open_file(&viewer, argv[1]));
  for (int going = started; going; SDL_Delay(15)) {
    SDL_Event event;
    while (going && SDL_PollEvent(&event)) going = handle(&viewer, &event);
    if (viewer.running) viewer.running = ok(lanelife_universe_step(viewer.world, 1, NULL));
    draw(&viewer);
    set_title(&viewer);
  }
  for (int i = 0; i < MOST_UNDOS; ++i) lanelife_universe_destroy(viewer.undos[i]);
  lanelife_universe_destroy(viewer.world);
  SDL_Quit();
  return started ? 0 : 1;
}
