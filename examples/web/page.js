// Plays a soup or a pasted pattern through <lanelife/lanelife.h>. A pointer is an offset in the
// module's memory, and a 64-bit integer is a BigInt.
'use strict';

const soupWidth = 4096;
const soupHeight = 2048;
const element = (selector) => document.querySelector(selector);

loadLanelife().then((wasm) => {
  const canvas = element('canvas');
  const shades = wasm._malloc(canvas.width * canvas.height);
  const out = wasm._malloc(32);  // For the results of a call.
  let universe = 0;
  let view = null;
  let isSoup = true;
  let seed = 0n;
  let isPaused = false;
  let generationsToFit = 1;
  let timed = {generations: 0, seconds: 0};

  function call(name, ...values) {
    if (wasm['_lanelife_' + name](...values) !== 0)
      throw new Error(wasm.UTF8ToString(wasm._lanelife_error_message()));
  }

  function ask(name, type) {
    call(name, universe, out);
    return wasm.getValue(out, type);
  }

  function showingErrors(work) {
    try {
      work();
    } catch (error) {
      element('#error').textContent = error.message;
    }
  }

  // `make` gets a LanelifeUniverseOptions, and puts a universe at `out`.
  function replaceUniverse(rule, skipsIdle, make) {
    const texts =
        [rule, element('#kernel').value].map((text) => text && wasm.stringToNewUTF8(text));
    const bytes = 48;
    const options = wasm._malloc(bytes);
    wasm.HEAPU8.fill(0, options, options + bytes);
    const fieldsByOffset = {0: bytes, 4: texts[0], 16: texts[1], 24: skipsIdle ? 0 : 1};
    for (const [offset, value] of Object.entries(fieldsByOffset))
      wasm.setValue(options + Number(offset), value, 'i32');
    try {
      make(options);
    } finally {
      for (const block of [options, ...texts]) wasm._free(block);
    }
    wasm._lanelife_universe_destroy(universe);
    universe = wasm.getValue(out, '*');
    view = null;
    generationsToFit = 1;
    timed = {generations: 0, seconds: 0};
    element('#error').textContent = '';
  }

  // Skipping is off, so that the rate is the kernel's own.
  function startSoup() {
    call('board_create', soupWidth, soupHeight, out);
    const board = wasm.getValue(out, '*');
    try {
      call('board_fill_soup', board, 0.5, seed, 0n);
      replaceUniverse(`B3/S23:T${soupWidth},${soupHeight}`, false, (options) => {
        call(
            'universe_create', board, BigInt(-soupWidth / 2), BigInt(-soupHeight / 2), options,
            out);
      });
    } finally {
      wasm._lanelife_board_destroy(board);
    }
    isSoup = true;
  }

  function startPattern() {
    const text = wasm.stringToNewUTF8(element('textarea').value);
    try {
      replaceUniverse(0, true, (options) => call('universe_from_text', text, options, 0, out));
    } finally {
      wasm._free(text);
    }
    isSoup = false;
  }

  // The view stays until a cell leaves it. `cells` is the side of a pixel, and `zoom` enlarges
  // that.
  function followCells() {
    call('universe_bounding_box', universe, out, out + 8, out + 16, out + 24);
    const [x, y, width, height] =
        [0, 8, 16, 24].map((at) => Number(wasm.getValue(out + at, 'i64')));
    if (view && x >= view.left && y >= view.top &&
        x + width <= view.left + view.columns * view.cells &&
        y + height <= view.top + view.rows * view.cells)
      return;
    const margin = isSoup ? 1 : 1.5;
    const wanted = Math.max(margin * width / canvas.width, margin * height / canvas.height, 1 / 16);
    const scale = 2 ** Math.ceil(Math.log2(wanted));
    const [cells, zoom] = [Math.max(scale, 1), Math.max(1 / scale, 1)];
    const [columns, rows] = [canvas.width / zoom, canvas.height / zoom];
    const left = x + Math.floor((width - columns * cells) / 2);
    const top = y + Math.floor((height - rows * cells) / 2);
    view = {left, top, columns, rows, cells, zoom};
  }

  function draw() {
    followCells();
    const {left, top, columns, rows, cells, zoom} = view;
    call(
        'universe_density', universe, BigInt(left), BigInt(top), columns, rows, BigInt(cells),
        shades, columns * rows, columns);
    const picture = new ImageData(columns, rows);
    const pixels = new Uint32Array(picture.data.buffer);
    // Any live cell shows, however many dead ones share its pixel.
    wasm.HEAPU8.subarray(shades, shades + pixels.length).forEach((shade, i) => {
      pixels[i] = 0xff000000 | 0x010101 * (shade && Math.min(96 + shade, 255));
    });
    const context = canvas.getContext('2d');
    context.putImageData(picture, 0, 0);
    context.imageSmoothingEnabled = false;
    if (zoom > 1) context.drawImage(canvas, 0, 0, columns, rows, 0, 0, canvas.width, canvas.height);
  }

  function step() {
    const pace = element('#pace').value;
    const generations = pace === 'most' ? generationsToFit : Number(pace);
    const start = performance.now();
    call('universe_step', universe, BigInt(generations), 0);
    const milliseconds = performance.now() - start;
    generationsToFit = Math.ceil(Math.min(30 * generations / milliseconds, 2 * generations, 1024));
    // Older frames fade from the rate.
    timed = {
      generations: 0.9 * timed.generations + generations,
      seconds: 0.9 * timed.seconds + milliseconds / 1000
    };
  }

  function showStatus() {
    const perSecond = timed.seconds && timed.generations / timed.seconds;
    const rate = isSoup ?
        `${(perSecond * soupWidth * soupHeight / 1e9).toFixed(1)} billion cell updates` :
        `${Math.round(perSecond).toLocaleString('en')} generations`;
    element('#status').textContent = [
      `Generation ${ask('universe_generation', 'i64').toLocaleString('en')}`,
      `${ask('universe_population', 'i64').toLocaleString('en')} cells`,
      `${rate} a second while stepping, with ${wasm.UTF8ToString(ask('universe_kernel', '*'))}`
    ].join(' · ');
  }

  function play() {
    showingErrors(() => {
      if (!isPaused) step();
      draw();
      showStatus();
    });
    requestAnimationFrame(play);
  }

  element('#pause').onclick = (event) => {
    isPaused = !isPaused;
    event.target.textContent = isPaused ? 'Play' : 'Pause';
  };
  element('#soup').onclick = () => {
    ++seed;
    element('#pace').value = 'most';
    showingErrors(startSoup);
  };
  element('#kernel').onchange = () => showingErrors(isSoup ? startSoup : startPattern);
  element('textarea').oninput = () => showingErrors(() => {
    startPattern();
    element('#pace').value = '1';
  });
  showingErrors(startSoup);
  play();
});
